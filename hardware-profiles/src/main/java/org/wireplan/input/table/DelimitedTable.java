package org.wireplan.input.table;

import com.fasterxml.jackson.databind.MappingIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.words.Counted;

/**
 * The one table of a file. Titles above it, comments, empty rows and repeats of the header are no rows.
 *
 * @param line that of the header
 * @param names empty where the file starts straight with figures
 */
public record DelimitedTable(String file, int line, Separator separator, List<String> names, List<Row> rows) {
    private static final int MOST_LINES_ABOVE = 1000;
    private static final int MOST_PROBLEMS = 10;
    /** A spreadsheet's error, such as #REF! or #N/A, is a bad cell and not a comment. */
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*#(?![A-Z/0]+[!?]|N/A).*");

    private static final Predicate<String> FIGURE =
            Pattern.compile("[-+]?\\d[\\w.,'+\\h-]*").asMatchPredicate();

    /** {@code cells} has the empty ones at the end of the line too. */
    public record Row(int line, List<String> cells) {
        /** Empty where the row has no such column. */
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** Throws an {@link InputException} if a cell lies beyond this many columns. */
        public void checkWidth(int columns) {
            if (cells.stream().skip(columns).anyMatch(cell -> !cell.isEmpty())) {
                throw new InputException(
                        "the row has more cells than the table has columns. Put a figure with a comma in quotes.");
            }
        }
    }

    private record Header(int line, Separator separator, List<String> names) {
        boolean heads(String row) {
            List<String> cells = separator.cellsOrNone(row);
            return cells.stream().filter(FIGURE).count() >= 2
                    && cells.stream().skip(names.size()).allMatch(String::isEmpty);
        }
    }

    /** The header is the nearest line above the figures that {@code isHeader} accepts, and its separator is the table's. */
    public static Optional<DelimitedTable> find(TextFile file, Predicate<List<String>> isHeader) {
        List<String> lines = file.lines();
        List<Header> plain = new ArrayList<>();
        List<Header> commented = new ArrayList<>();
        int firstFigure = 0;
        for (int at = 0; at < Math.min(lines.size(), MOST_LINES_ABOVE); at++) {
            String line = lines.get(at);
            boolean isComment = COMMENT.matcher(line).matches();
            // Without a header, a bad first row must not pass for a title.
            firstFigure =
                    firstFigure == at && (isComment || !line.matches("[\\h\"]*[-+]?[\\d#].*")) ? at + 1 : firstFigure;
            List<Header> here = new ArrayList<>();
            for (Separator separator : Separator.values()) {
                List<String> names = separator.names(line);
                if (!names.isEmpty() && isHeader.test(names)) {
                    here.add(new Header(at + 1, separator, names));
                }
            }
            Optional<Header> above = Stream.concat(plain.stream(), commented.stream())
                    .filter(header -> !isComment && header.heads(line))
                    .findFirst();
            if (above.isEmpty() && plain.stream().allMatch(header -> header.separator == Separator.BLANK)) {
                above = unnamed(line, firstFigure);
            }
            if (above.isPresent()) {
                return Optional.of(read(file.name(), lines, above.get()));
            }
            (isComment ? commented : plain).addAll(0, here);
        }
        return plain.stream().findFirst().map(header -> read(file.name(), lines, header));
    }

    /** The first column that has this in its name, in lower case and with blanks between its words; or -1. */
    public static int column(List<String> names, String regex) {
        Pattern wanted = Pattern.compile(regex);
        return IntStream.range(0, names.size())
                .filter(column -> wanted.matcher(words(names.get(column))).find())
                .findFirst()
                .orElse(-1);
    }

    /** A name as {@link #column} sees it. */
    public static String words(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z][a-z])", " ")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\u00b5\u03bc]", "u")
                .replaceAll("[\\p{Punct}\\h]+", " ")
                .strip();
    }

    public List<String> cells(int column) {
        return rows.stream().map(row -> row.cell(column)).toList();
    }

    /** Reads every row, and then throws the problems of all, each with its line. */
    public void forEach(Consumer<Row> reading) {
        List<String> problems = new ArrayList<>();
        int more = 0;
        for (Row row : rows) {
            try {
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

    private static Optional<Header> unnamed(String row, int at) {
        return Stream.of(Separator.values())
                .filter(separator -> {
                    List<String> cells = separator.cellsOrNone(row).stream()
                            .filter(cell -> !cell.isEmpty())
                            .toList();
                    return cells.size() >= 2 && cells.stream().allMatch(FIGURE);
                })
                .findFirst()
                .map(separator -> new Header(at, separator, List.of()));
    }

    private static DelimitedTable read(String file, List<String> lines, Header header) {
        String body = COMMENT.matcher(String.join("\n", lines.subList(header.line, lines.size())))
                .replaceAll("");
        List<Row> rows = new ArrayList<>();
        int line = header.line + 1;
        try (MappingIterator<String[]> parsed = header.separator.rows(body)) {
            while (parsed.hasNextValue()) {
                String[] written = parsed.nextValue();
                List<String> cells = Separator.stripped(written);
                String all = String.join("", written);
                if (!all.matches("[\\h:-]*") && !cells.equals(header.names)) {
                    rows.add(new Row(line, cells));
                }
                line += 1 + (int) all.chars().filter(each -> each == '\n').count();
            }
        } catch (IOException e) {
            throw Separator.strayQuote().at(file + ":" + line);
        }
        return new DelimitedTable(file, header.line, header.separator, header.names, rows);
    }
}
