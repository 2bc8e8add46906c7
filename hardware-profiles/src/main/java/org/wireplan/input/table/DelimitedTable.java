package org.wireplan.input.table;

import com.fasterxml.jackson.databind.MappingIterator;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.words.Counted;

/** A table in a user's file. Titles above it, comments, rules, empty rows and repeats of the header are no rows. */
public record DelimitedTable(String file, Header header, List<Row> rows) {
    private static final int MOST_PROBLEMS = 10;
    private static final int MOST_CELLS_SHARED = 100_000;

    /** A spreadsheet's error, such as #REF! or #N/A, is a bad cell and not a comment. Markdown's fence counts as one. */
    static final Predicate<String> COMMENT =
            Pattern.compile("\\A\\h*+(?:#(?![A-Z/0]+[!?]|N/A)|```|~~~)").asPredicate();

    private static final Predicate<String> RULE = Pattern.compile("[\\h:+=|-]*").asMatchPredicate();
    private static final Predicate<String> TOTAL =
            Pattern.compile("(?i)(?:grand |sub-?)?totals?\\b.*|sum\\b.*|all").asMatchPredicate();

    /** {@code cells} has the empty ones at the end of the line too, and none at all after a stray quote. */
    public record Row(int line, List<String> cells) {
        /** Empty where the row has no such column. */
        public String cell(Column column) {
            return column.index() < cells.size() ? cells.get(column.index()) : "";
        }

        public String cell(Optional<Column> column) {
            return column.map(this::cell).orElse("");
        }
    }

    /**
     * The one table of a file. Its header is the nearest line above the figures that names two of the columns that the
     * reader needs, as {@code needed} counts them.
     */
    public static Optional<DelimitedTable> find(TextFile file, ToIntFunction<Header> needed) {
        return new TableSearch(file, needed).table();
    }

    /** The rows under a header, up to but not including the line at index {@code end}. */
    public static DelimitedTable under(Header header, String file, List<String> lines, int end) {
        String body = lines.subList(header.line(), end).stream()
                .map(line -> COMMENT.test(line) ? "" : header.separator().tidied(line))
                .collect(Collectors.joining("\n"));
        List<String> names = header.names();
        List<Row> rows = new ArrayList<>();
        Map<String, String> shared = new HashMap<>();
        int line = header.line() + 1;
        for (int start = 0; start < body.length(); ) {
            StringReader rest = new StringReader(body);
            try {
                rest.skip(start);
                MappingIterator<String[]> parsed = header.separator().rows(rest);
                while (parsed.hasNextValue()) {
                    String[] written = parsed.nextValue();
                    String all = String.join("", written);
                    List<String> cells = stripped(written, shared);
                    if (!RULE.test(all) && !cells.equals(names)) {
                        rows.add(new Row(line, cells));
                    }
                    for (long spanned = all.chars().filter(each -> each == '\n').count(); spanned >= 0; spanned--) {
                        start = lineAfter(body, start);
                        line++;
                    }
                }
                break;
            } catch (IOException strayQuote) {
                rows.add(new Row(line++, List.of()));
                start = lineAfter(body, start);
            }
        }
        return new DelimitedTable(file, header, rows);
    }

    /** A long table repeats most of its cells, and keeps one copy of each. */
    private static List<String> stripped(String[] cells, Map<String, String> shared) {
        if (shared.size() > MOST_CELLS_SHARED) {
            shared.clear();
        }
        for (int at = 0; at < cells.length; at++) {
            cells[at] = shared.computeIfAbsent(cells[at], String::strip);
        }
        return List.of(cells);
    }

    private static int lineAfter(String text, int start) {
        int end = text.indexOf('\n', start);
        return end < 0 ? text.length() : end + 1;
    }

    /** The file and the header's line. */
    public String place() {
        return file + ":" + Math.max(1, header.line());
    }

    public List<String> cells(Column column) {
        return rows.stream().map(row -> row.cell(column)).toList();
    }

    /** Throws an {@link InputException} if a row's cells may not stand under their names. A table with none has two. */
    public void checkShape(Row row) {
        int width = Math.max(2, header.width());
        if (row.cells().isEmpty()) {
            throw new InputException("a quote is not closed, or text follows the closing one.");
        }
        if (row.cells().size() > width
                && !Header.filled(row.cells().subList(width, row.cells().size()))
                        .isEmpty()) {
            throw new InputException("the row has more cells than the table has columns."
                    + (header.separator() == Separator.COMMA ? " Put a figure with a comma in quotes." : ""));
        }
        if (header.separator() == Separator.BLANK && row.cells().size() < width) {
            throw new InputException("the row has fewer cells than the table has columns.");
        }
    }

    /** Whether a row is called a total and is one: it has no {@code key}, or holds the sum of the others in {@code summed}. */
    public Predicate<Row> totals(Column key, Column summed) {
        Predicate<Row> called = row -> row.cells().stream().anyMatch(TOTAL);
        List<Row> suspects = rows.stream().filter(called).toList();
        if (suspects.isEmpty()) {
            return row -> false;
        }
        Figures figures = Figures.ofCounts(this, summed);
        double sum = rows.stream()
                .filter(row -> Header.FIGURE.test(row.cell(key)))
                .mapToDouble(row -> figures.number(row.cell(summed)))
                .filter(Double::isFinite)
                .sum();
        return called.and(row -> !Header.FIGURE.test(row.cell(key))
                || Math.abs(2 * figures.number(row.cell(summed)) - sum) <= 1e-3 * sum);
    }

    /** Reads every row, and then throws the problems of all, each with its line. */
    public void forEach(Consumer<Row> reading) {
        List<String> problems = new ArrayList<>();
        int more = 0;
        for (Row row : rows) {
            try {
                checkShape(row);
                reading.accept(row);
            } catch (InputException e) {
                if (problems.size() < MOST_PROBLEMS) {
                    problems.addAll(e.at(file + ":" + row.line()).problems());
                } else {
                    more++;
                }
            }
        }
        if (more > 0) {
            problems.add(file + ": " + Counted.of(more, "more row") + " cannot be read.");
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
    }
}
