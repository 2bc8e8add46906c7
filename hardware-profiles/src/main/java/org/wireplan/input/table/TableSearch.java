package org.wireplan.input.table;

import static org.wireplan.input.table.DelimitedTable.COMMENT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.wireplan.input.TextFile;
import org.wireplan.input.printed.PrintedLines;

/** Finds where a file's one table starts. A line that could be its header or its first row never passes for a title. */
final class TableSearch {
    private static final int MOST_LINES_ABOVE = 1000;

    private final String file;
    private final ToIntFunction<Header> needed;
    private final List<String> lines;

    TableSearch(TextFile file, ToIntFunction<Header> needed) {
        this.file = file.name();
        this.needed = needed;
        int[] asked = {0};
        lines = new PrintedLines(
                        file.lines(),
                        line -> asked[0]++ < MOST_LINES_ABOVE
                                && !headers(0, line, 2).isEmpty())
                .lines();
    }

    Optional<DelimitedTable> table() {
        return header().map(header -> DelimitedTable.under(header, file, lines, lines.size()));
    }

    private Optional<Header> header() {
        List<Header> plain = new ArrayList<>();
        List<Header> commented = new ArrayList<>();
        for (int at = 0; at < Math.min(lines.size(), MOST_LINES_ABOVE); at++) {
            String line = lines.get(at);
            boolean isComment = COMMENT.test(line);
            Optional<Header> found = Stream.concat(
                            plain.stream().limit(20), commented.stream().limit(20))
                    .filter(header -> !isComment && header.heads(line))
                    .findFirst();
            if (found.isEmpty() && plain.stream().allMatch(header -> header.separator() == Separator.BLANK)) {
                int row = at;
                found = Header.ofFigures(line).findFirst().map(separator -> above(row, separator));
            }
            if (found.isPresent()) {
                return found;
            }
            (isComment ? commented : plain).addAll(0, headers(at + 1, line, 2));
        }
        return plain.stream().findFirst();
    }

    private List<Header> headers(int line, String text, int leastNeeded) {
        return Header.readings(line, text).stream()
                .filter(header -> needed.applyAsInt(header) >= leastNeeded)
                .toList();
    }

    /** For figures that no known header fits: the line that looks like their header all the same, or else none. */
    private Header above(int row, Separator separator) {
        int width = Header.filled(separator.cells(lines.get(row))).size();
        int first = row;
        for (int at = row - 1; at >= 0; at--) {
            String line = lines.get(at);
            List<String> cells = Header.filled(separator.cells(line));
            boolean isComment = COMMENT.test(line);
            if (line.matches("[\\h,;:+=|-]*")) {
                continue;
            }
            if (!isComment
                    && (line.matches("[\\h\"|]*[-+]?[\\d#].*")
                            || (cells.size() == width && cells.stream().anyMatch(Header.FIGURE)))) {
                first = at;
                continue;
            }
            boolean touches = !isComment && !lines.get(at + 1).matches("[\\h,;]*");
            Optional<Header> header = headers(at + 1, line, touches ? 0 : 1).stream()
                    .filter(each -> each.separator() == separator)
                    .filter(each ->
                            Header.filled(each.names()).size() == width || (touches && needed.applyAsInt(each) >= 2))
                    .findFirst();
            if (header.isPresent()) {
                return header.get();
            }
        }
        return new Header(first, separator, List.of());
    }
}
