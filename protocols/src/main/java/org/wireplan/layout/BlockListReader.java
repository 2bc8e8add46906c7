package org.wireplan.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Separator;

/** Reads one {@code OFFSET LENGTH} pair a line. A header may name the columns, and lines above it are a banner. */
final class BlockListReader {
    private static final Pattern REMARK = Pattern.compile("(?m)(?<=[\\w\"])\\h+#.*");
    /** A pair that a spreadsheet with one column has quoted. */
    private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^\\h*\"([^\"\\n]*)\"\\h*$");

    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,15}");
    private static final String OFFSET = "offset|displ|start|addr";
    private static final String LENGTH = "len|size";

    private record Columns(int offset, int length, int width) {
        static Columns of(List<String> names) {
            return new Columns(
                    DelimitedTable.column(names, OFFSET), DelimitedTable.column(names, LENGTH), names.size());
        }

        /** Between blanks, a header such as "Block length  Offset" has more words than columns, and gives only their order. */
        static Columns of(DelimitedTable table) {
            Columns named = of(table.names());
            boolean wordy = table.separator() == Separator.BLANK
                    && table.cells(2).stream().allMatch(String::isEmpty);
            return !table.names().isEmpty() && !wordy
                    ? named
                    : named.length < named.offset ? new Columns(1, 0, 2) : new Columns(0, 1, 2);
        }

        boolean areEnough() {
            return offset != length && Math.min(offset, length) >= 0;
        }
    }

    private BlockListReader() {}

    static Layout read(String name, TextFile file) {
        String text =
                QUOTED_LINE.matcher(REMARK.matcher(file.text()).replaceAll("")).replaceAll("$1");
        DelimitedTable table = DelimitedTable.find(
                        new TextFile(file.name(), text),
                        names -> Columns.of(names).areEnough())
                .orElseThrow(() -> new InputException(
                        file.name() + " holds no block. Expected an offset and a length on each line."));
        Columns columns = Columns.of(table);
        Figures figures = Figures.ofCounts(table.cells(columns.length), table.separator());
        LongStream.Builder offsets = LongStream.builder();
        LongStream.Builder lengths = LongStream.builder();
        table.forEach(row -> {
            row.checkWidth(columns.width);
            if (row.cell(columns.offset).isEmpty() || row.cell(columns.length).isEmpty()) {
                throw new InputException(
                        "expected an offset and a length, but found \"" + String.join(" ", row.cells()) + "\".");
            }
            offsets.add(bytes(row.cell(columns.offset), figures));
            lengths.add(bytes(row.cell(columns.length), figures));
        });
        return Layout.blocks(name, offsets.build().toArray(), lengths.build().toArray());
    }

    private static long bytes(String cell, Figures figures) {
        return HEX.matcher(cell).matches() ? Long.parseLong(cell.substring(2), 16) : figures.bytes(cell, "");
    }
}
