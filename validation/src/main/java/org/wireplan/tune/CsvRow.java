package org.wireplan.tune;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.words.Nearest;

/** A row of a CSV file, with its cells by column name. */
record CsvRow(int line, List<String> columns, List<String> cells) {

    /** The rows under the header, which is the first line that names {@code key}. */
    static List<CsvRow> read(TextFile file, String key, List<String> required) {
        List<String> lines = file.lines();
        int header = 0;
        while (header < lines.size() && !columnName(lines.get(header)).contains(key)) {
            header++;
        }
        if (header == lines.size()) {
            throw new InputException(file.name() + " is not a file of measurements: expected a CSV header with the"
                    + " columns " + String.join(", ", required) + ".");
        }
        List<CsvRow> rows = parse(file.name(), lines, header);
        List<String> columns = rows.get(0).columns();
        List<String> missing = required.stream()
                .filter(name -> !columns.contains(name))
                .map(name -> "the column " + name + " is missing."
                        + Nearest.to(name, columns)
                                .map(near -> " Is it " + near + "?")
                                .orElse(""))
                .toList();
        if (!missing.isEmpty()) {
            throw new InputException(missing).at(file.name() + ":" + (header + 1));
        }
        return rows.stream().filter(CsvRow::isData).toList();
    }

    /** The cell, or an empty string if there is no such column. */
    String text(String column) {
        int index = columns.indexOf(column);
        return index < 0 || index >= cells.size() ? "" : cells.get(index);
    }

    String word(String column) {
        return text(column).toLowerCase(Locale.ROOT);
    }

    double number(String column, double least, double most) {
        try {
            double value = new BigDecimal(text(column)).doubleValue();
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw notA("number, with a point for decimals and no separators", column);
        }
        throw notA("number from " + plain(least) + " to " + plain(most), column);
    }

    long whole(String column, long least, long most) {
        double value = number(column, (double) least, (double) most);
        if (value != Math.rint(value)) {
            throw notA("whole number", column);
        }
        return (long) value;
    }

    private InputException notA(String expected, String column) {
        return new InputException(column + " is \"" + text(column) + "\". Expected a " + expected + ".");
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Not blank, a comment, or the header again, as in files that were joined. */
    private boolean isData() {
        return cells.stream().anyMatch(cell -> !cell.isEmpty())
                && !cells.get(0).startsWith("#")
                && !cells.stream().map(CsvRow::columnName).toList().equals(columns);
    }

    private static List<CsvRow> parse(String name, List<String> lines, int header) {
        char separator = Stream.of('\t', ';')
                .filter(mark -> lines.get(header).indexOf(mark) >= 0)
                .findFirst()
                .orElse(',');
        List<CsvRow> rows = new ArrayList<>();
        int line = header + 1;
        try (MappingIterator<String[]> parsed = new CsvMapper()
                .readerFor(String[].class)
                .withFeatures(CsvParser.Feature.WRAP_AS_ARRAY, CsvParser.Feature.TRIM_SPACES)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .readValues(String.join("\n", lines.subList(header, lines.size())))) {
            while (parsed.hasNextValue()) {
                List<String> cells =
                        Stream.of(parsed.nextValue()).map(String::strip).toList();
                List<String> columns = rows.isEmpty()
                        ? cells.stream().map(CsvRow::columnName).toList()
                        : rows.get(0).columns();
                rows.add(new CsvRow(line, columns, cells));
                line += (int) Math.max(1, String.join("", cells).lines().count());
            }
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException bad ? bad.getOriginalMessage() : e.getMessage();
            throw new InputException(name + ":" + line + ": this is not CSV. " + cause);
        }
        return rows;
    }

    private static String columnName(String cell) {
        return cell.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
    }
}
