package org.wireplan.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Records as CSV, with a header. Columns that hold tables or objects are left to JSON. */
final class CsvWriter {
    private CsvWriter() {}

    static String write(Fields record) {
        return write(List.copyOf(record.values().keySet()), List.of(record));
    }

    static String write(List<String> keys, List<Fields> records) {
        List<String> flat = keys.stream()
                .filter(key -> records.stream()
                        .noneMatch(record -> isNested(record.values().get(key))))
                .toList();
        StringWriter text = new StringWriter();
        CsvFactory factory = new CsvFactory().enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);
        try (JsonGenerator csv = factory.createGenerator(text)) {
            writeRow(flat.stream().map(CsvWriter::text).toList(), csv);
            for (Fields record : records) {
                writeRow(
                        flat.stream().map(key -> text(record.values().get(key))).toList(), csv);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void writeRow(List<String> cells, JsonGenerator csv) throws IOException {
        csv.writeArray(cells.toArray(new String[0]), 0, cells.size());
    }

    private static boolean isNested(@Nullable Object any) {
        Object value = Cell.of(any).value();
        return value instanceof Fields
                || value instanceof Table<?>
                || value instanceof Map<?, ?>
                || (value instanceof Collection<?> items && items.stream().anyMatch(CsvWriter::isNested));
    }

    private static String text(@Nullable Object any) {
        Cell cell = Cell.of(any);
        Object value = cell.value();
        if (value instanceof Number number) {
            return Objects.requireNonNullElse(Cell.exact(number), "");
        }
        String text =
                Lines.printable(value == null ? "" : value instanceof Collection<?> ? cell.text() : value.toString());
        // A spreadsheet would run such a cell as a formula; the apostrophe marks it as text.
        return text.matches("(?s)\\s*[=+@-].*") ? "'" + text : text;
    }
}
