package org.wireplan.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.units.Sizes;

/** Reads one {@code OFFSET LENGTH} pair a line. A header may name the columns, and lines above it are a banner. */
final class BlockListReader {
    private static final int MOST_PROBLEMS = 20;
    private static final Pattern SEPARATOR = Pattern.compile("[,;|]|\\t+");
    /** A spreadsheet's error, such as #REF! or #N/A, is a bad cell and not a comment. */
    private static final Pattern COMMENT = Pattern.compile("#(?![A-Z/0]+[!?]|N/A)");

    private static final Pattern GAP_BEFORE_NUMBER = Pattern.compile("\\h+(?=[-+\\d])");
    private static final Pattern PADDING = Pattern.compile("^[\\h\"']+|[\\h\"']+$");
    /** A whole cell such as "2,048". Alone on its line it is a pair, quoted by a spreadsheet that had one column. */
    private static final Pattern THOUSANDS = Pattern.compile("(?!^\\h*\"[^\"]*\"\\h*$)\"[1-9]\\d{0,2}(,\\d{3})+\"");

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d.*");
    private static final Pattern ROW_START = Pattern.compile("|[-+]?\\d.*|#.*");
    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,15}");
    private static final Pattern OFFSET = Pattern.compile("offset|displ|start|addr");
    private static final Pattern LENGTH = Pattern.compile("len|size");

    private BlockListReader() {}

    static Layout read(String name, TextFile file) {
        List<String> lines = file.lines();
        int header = headerLine(lines);
        Columns columns = header < 0 ? new Columns(0, 1, 2) : Columns.named(lines.get(header));
        LongStream.Builder offsets = LongStream.builder();
        LongStream.Builder lengths = LongStream.builder();
        List<String> problems = new ArrayList<>();
        boolean inTable = header >= 0;
        for (int i = header + 1; i < lines.size() && problems.size() < MOST_PROBLEMS; i++) {
            List<String> cells = cells(lines.get(i));
            inTable |= !cells.isEmpty() && ROW_START.matcher(cells.get(0)).matches();
            if (cells.isEmpty() || !inTable) {
                continue;
            }
            try {
                if (cells.size() <= Math.max(columns.offset(), columns.length()) || cells.size() > columns.count()) {
                    throw new InputException("expected an offset and a length, but found \"" + lines.get(i) + "\".");
                }
                offsets.add(bytes(cells.get(columns.offset())));
                lengths.add(bytes(cells.get(columns.length())));
            } catch (InputException e) {
                problems.addAll(e.at(file.name() + ":" + (i + 1)).problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return Layout.blocks(name, offsets.build().toArray(), lengths.build().toArray());
    }

    /** The last line that names both columns above the first pair of numbers, or -1. */
    private static int headerLine(List<String> lines) {
        int header = -1;
        for (int i = 0; i < lines.size(); i++) {
            List<String> cells = cells(lines.get(i));
            if (cells.stream().filter(NUMBER.asMatchPredicate()).count() >= 2) {
                break;
            }
            String line = lines.get(i).toLowerCase(Locale.ROOT);
            if (OFFSET.matcher(line).find() && LENGTH.matcher(line).find()) {
                header = i;
            }
        }
        return header;
    }

    private record Columns(int offset, int length, int count) {
        static Columns named(String header) {
            String line = header.toLowerCase(Locale.ROOT).replace('#', ' ');
            List<String> names = cells(line);
            int offset = first(names, OFFSET);
            int length = first(names, LENGTH);
            if (offset != length && Math.min(offset, length) >= 0) {
                return new Columns(offset, length, names.size());
            }
            return LENGTH.matcher(OFFSET.split(line, 2)[0]).find() ? new Columns(1, 0, 2) : new Columns(0, 1, 2);
        }

        private static int first(List<String> names, Pattern word) {
            return IntStream.range(0, names.size())
                    .filter(i -> word.matcher(names.get(i)).find())
                    .findFirst()
                    .orElse(-1);
        }
    }

    /** Empty cells count, except at the end of the line. */
    private static List<String> cells(String line) {
        String plain = THOUSANDS
                .matcher(COMMENT.split(line, 2)[0])
                .replaceAll(cell -> cell.group().replace(",", ""));
        String data = PADDING.matcher(plain).replaceAll("");
        List<String> cells = new ArrayList<>();
        for (String cell : (SEPARATOR.matcher(data).find() ? SEPARATOR : GAP_BEFORE_NUMBER).split(data, -1)) {
            cells.add(PADDING.matcher(cell).replaceAll(""));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static long bytes(String cell) {
        return HEX.matcher(cell).matches() ? Long.parseLong(cell.substring(2), 16) : Sizes.parse(cell);
    }
}
