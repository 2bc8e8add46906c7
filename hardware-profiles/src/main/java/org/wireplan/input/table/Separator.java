package org.wireplan.input.table;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.input.InputException;

/** What stands between the cells of a table, in the order in which they are tried. */
public enum Separator {
    COMMA(','),
    SEMICOLON(';'),
    TAB('\t'),
    BAR('|'),
    BLANK(' ');

    private static final CsvMapper CSV = new CsvMapper();
    private static final Pattern BEFORE_A_UNIT = Pattern.compile("\\h+(?=[(\\[])|(?<=\\d)\\h+(?=[KMGT]?i?B\\b)");

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /** The names of a header, which may stand in a comment. Empty unless this parts the line into several. */
    public List<String> names(String line) {
        List<String> names = cellsOrNone(line.replaceFirst("^\\h*#\\h*", ""));
        return names.size() < 2 ? List.of() : names;
    }

    /** Throws an {@link InputException} for a stray quote. */
    public List<String> cells(String line) {
        try (MappingIterator<String[]> rows = rows(line)) {
            return rows.hasNextValue() ? stripped(rows.nextValue()) : List.of();
        } catch (IOException e) {
            throw strayQuote();
        }
    }

    /** For a line that need not belong to the table. */
    public List<String> cellsOrNone(String line) {
        try {
            return cells(line);
        } catch (InputException e) {
            return List.of();
        }
    }

    MappingIterator<String[]> rows(String text) throws IOException {
        String cells = this == BLANK
                ? BEFORE_A_UNIT
                        .matcher(text)
                        .replaceAll("")
                        .replaceAll("(?m)^\\h+", "")
                        .replaceAll("\\h+", " ")
                : text.replace(mark + " \"", mark + "\"");
        return CSV.readerFor(String[].class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .with(CsvSchema.emptySchema().withColumnSeparator(mark))
                .readValues(cells);
    }

    static List<String> stripped(String[] cells) {
        return Stream.of(cells).map(String::strip).toList();
    }

    static InputException strayQuote() {
        return new InputException("a quote is not closed, or text follows the closing one.");
    }
}
