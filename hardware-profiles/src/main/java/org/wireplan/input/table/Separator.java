package org.wireplan.input.table;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What stands between the cells of a table, in the order in which they are tried. */
public enum Separator {
    COMMA(','),
    SEMICOLON(';'),
    TAB('\t'),
    BAR('|'),
    BLANK(' ');

    private static final ObjectReader CSV =
            new CsvMapper().readerFor(String[].class).with(CsvParser.Feature.WRAP_AS_ARRAY);
    private static final Pattern BLANKS = Pattern.compile("\\h+");
    private static final Pattern BEFORE_A_UNIT =
            Pattern.compile(" (?=[(\\[])|(?<=\\d) (?=(?:[kKMGT]?i?B|[KMG]b|[nu\u00b5\u03bcm]?s)\\b)");
    private static final Pattern EMPHASIS = Pattern.compile("\\*\\*|`|(?<![^|\\h])[*_]{1,3}|[*_]{1,3}(?![^|\\h])");

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /** The cells of a line that need not belong to a table. With a stray quote it has none. */
    public List<String> cells(String line) {
        try (MappingIterator<String[]> rows = rows(new StringReader(tidied(line)))) {
            return rows.hasNextValue()
                    ? Stream.of(rows.nextValue()).map(String::strip).toList()
                    : List.of();
        } catch (IOException e) {
            return List.of();
        }
    }

    boolean mayPart(String line) {
        return line.indexOf(mark) >= 0 || (this == BLANK && TAB.mayPart(line));
    }

    /** The line without its padding, and in Markdown without its outer bars and emphasis. */
    String tidied(String line) {
        if (this == BLANK) {
            return BEFORE_A_UNIT
                    .matcher(BLANKS.matcher(line).replaceAll(" ").strip())
                    .replaceAll("");
        }
        String bare = this == BAR ? EMPHASIS.matcher(line).replaceAll("").strip() : line;
        boolean framed = this == BAR && bare.length() > 1 && bare.startsWith("|") && bare.endsWith("|");
        return (framed ? bare.substring(1, bare.length() - 1) : bare).replace(mark + " \"", mark + "\"");
    }

    MappingIterator<String[]> rows(Reader tidied) throws IOException {
        return CSV.with(CsvSchema.emptySchema().withColumnSeparator(mark)).readValues(tidied);
    }
}
