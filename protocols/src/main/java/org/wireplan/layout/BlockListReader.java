package org.wireplan.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.ByteUnit;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Meaning;

/** Reads one {@code OFFSET LENGTH} pair a line. A header may name the columns, and lines above it are a banner. */
final class BlockListReader {
    private static final Pattern REMARK = Pattern.compile("(?m)(?<=[\\w\"])\\h++#.*");

    /** A pair that a spreadsheet with one column has quoted. */
    private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^\\h*+\"([^\"\\n]*+)\"\\h*+$");

    private static final String OFFSETS = "offsets?|displs?|disps?|displacements?|start|addr|address";
    private static final String LENGTHS = "lengths?|len|sizes?|block ?len(?:gth)?s?|n?bytes";
    private static final Meaning OFFSET = Meaning.of(
                    "offset", "(?:block ?|byte )?(?:" + OFFSETS + "|off|position|pos)" + ByteUnit.SUFFIX)
            .orContaining(OFFSETS, "end");
    private static final Meaning LENGTH = Meaning.of("length", "(?:block ?)?(?:" + LENGTHS + ")" + ByteUnit.SUFFIX)
            .orContaining(LENGTHS, "elems?|elements?|types?|datatype|item|word|page|buffer|array|end|stop|" + OFFSETS);

    /** Each may be meant as the length, and neither says it. */
    private static final Meaning END = Meaning.of("end", "(?:block )?(?:end|stop|last|to)\\b.*");

    private static final Meaning COUNT = Meaning.of("count", "(?:block ?)?counts?|elements|elems|n");

    private BlockListReader() {}

    static Layout read(String name, TextFile file, ColumnChoice choice) {
        String text =
                QUOTED_LINE.matcher(REMARK.matcher(file.text()).replaceAll("")).replaceAll("$1");
        DelimitedTable table = DelimitedTable.find(
                        new TextFile(file.name(), text), header -> Columns.count(header, choice, OFFSET, LENGTH))
                .orElseThrow(() -> new InputException(
                        file.name() + " holds no block. Expected an offset and a length on each line."));
        List<ByteColumn> columns = InputException.placed(
                table.place(),
                () -> columns(table, choice).stream()
                        .map(column -> new ByteColumn(table, column))
                        .toList());
        LongStream.Builder offsets = LongStream.builder();
        LongStream.Builder lengths = LongStream.builder();
        table.forEach(row -> {
            if (columns.stream().anyMatch(each -> row.cell(each.column()).isEmpty())) {
                throw new InputException(
                        "expected an offset and a length, but found \"" + String.join(" ", row.cells()) + "\".");
            }
            offsets.add(columns.get(0).bytes(row));
            lengths.add(columns.get(1).bytes(row));
        });
        return Layout.blocks(name, offsets.build().toArray(), lengths.build().toArray());
    }

    private static List<Column> columns(DelimitedTable table, ColumnChoice choice) {
        if (table.header().width() == 0) {
            return List.of(Column.of(0, "offset"), Column.of(1, "length"));
        }
        Columns columns = new Columns(table, choice);
        Column offset = columns.require(OFFSET);
        if (columns.best(LENGTH).isEmpty()) {
            columns.take(END).ifPresent(end -> {
                throw new InputException("the column " + end + " could be a block's last byte or the one after it. Give"
                        + " each block's length instead.");
            });
            columns.take(COUNT).ifPresent(count -> {
                throw new InputException("the column " + count + " has no unit: it could count bytes or elements. Give"
                        + " both columns in bytes, and head this one \"length\".");
            });
        }
        return List.of(offset, columns.require(LENGTH));
    }
}
