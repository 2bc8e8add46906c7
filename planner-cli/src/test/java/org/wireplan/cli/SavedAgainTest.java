package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every sample gives the same answer after Windows, a spreadsheet or another locale has saved it. */
class SavedAgainTest {
    @TempDir
    Path folder;

    static Stream<Path> samples() throws IOException {
        return SampleFiles.all().stream();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theAnswerIsTheSame(Path sample) throws IOException {
        String text = Files.readString(sample);
        // A profile may extend one beside it.
        Path base = sample.resolveSibling("datasheet.yaml");
        if (Files.exists(base)) {
            Files.copy(base, folder.resolve(base.getFileName()));
        }
        String windows = text.replace("\n", "\r\n");
        Map<String, byte[]> forms = new LinkedHashMap<>();
        forms.put("Notepad", ("\uFEFF" + windows).getBytes(UTF_8));
        forms.put("PowerShell", ("\uFEFF" + windows).getBytes(UTF_16LE));
        forms.put("big-endian", text.getBytes(UTF_16));
        forms.put("no last line end", text.stripTrailing().getBytes(UTF_8));
        if (sample.toString().endsWith(".csv")) {
            List<String[]> rows = new CsvMapper()
                    .readerFor(String[].class)
                    .with(CsvParser.Feature.WRAP_AS_ARRAY)
                    .<String[]>readValues(text.replaceAll("(?m)^#.*\n", ""))
                    .readAll();
            forms.put(
                    "German",
                    sheet(rows, ";", cell -> number(cell, Locale.GERMANY)).getBytes(Charset.forName("windows-1252")));
            forms.put(
                    "French",
                    sheet(rows, ";", cell -> number(cell, Locale.FRANCE)).getBytes(UTF_8));
            forms.put(
                    "American",
                    sheet(rows, ",", cell -> number(cell, Locale.US)).getBytes(UTF_8));
            forms.put("Unicode text", ("\uFEFF" + sheet(rows, "\t", cell -> cell)).getBytes(UTF_16LE));
        }
        String expected = answer(sample, text.getBytes(UTF_8));
        for (Map.Entry<String, byte[]> form : forms.entrySet()) {
            assertThat(answer(sample, form.getValue())).as(form.getKey()).isEqualTo(expected);
        }
    }

    /** Under a title, with an empty column and an empty row, as a sheet has them. */
    private static String sheet(List<String[]> rows, String separator, UnaryOperator<String> format) {
        String empty = separator.repeat(rows.get(0).length) + "\r\n";
        return "Monday" + empty + empty
                + rows.stream()
                        .map(row -> Stream.of(row)
                                .map(format)
                                .map(cell -> cell.contains(separator) ? '"' + cell + '"' : cell)
                                .collect(Collectors.joining(separator, "", separator + "\r\n")))
                        .collect(Collectors.joining())
                + empty;
    }

    /** With thousands marks, and without the zeros at its end. */
    private static String number(String cell, Locale locale) {
        if (!cell.matches("\\d+(\\.\\d+)?")) {
            return cell;
        }
        NumberFormat format = NumberFormat.getInstance(locale);
        format.setMaximumFractionDigits(12);
        return format.format(new BigDecimal(cell));
    }

    private String answer(Path sample, byte[] bytes) throws IOException {
        Path copy = Files.write(folder.resolve(sample.getFileName()), bytes);
        return Cli.run(SampleFiles.command(sample) + " " + copy + " --format json")
                .succeeded()
                .out()
                .replaceAll("\"line\": \\d+", "");
    }
}
