package org.wireplan.input.table;

import java.util.HashMap;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.units.Sizes;

/** A column of sizes, in the unit of its name unless a cell has its own. */
public final class ByteColumn {
    private static final int MOST_KEPT = 10_000;

    private final Column column;
    private final Figures figures;
    private final String unit;
    private final Map<String, Long> known = new HashMap<>();

    /** Throws an {@link InputException} if a cell needs the name's unit, and that is not understood. */
    public ByteColumn(DelimitedTable table, Column column) {
        this.column = column;
        figures = Figures.ofCounts(table, column);
        unit = ByteUnit.of(column).orElseGet(() -> {
            if (table.cells(column).stream().anyMatch(ByteColumn::isBare)) {
                throw new InputException("the column " + column + " has a unit that is not understood. Give its figures"
                        + " in B, KiB or the like, and head it so.");
            }
            return "";
        });
    }

    public Column column() {
        return column;
    }

    public long bytes(DelimitedTable.Row row) {
        return bytes(row.cell(column));
    }

    /** A cell, or one end of a range in it. */
    public long bytes(String cell) {
        if (known.size() > MOST_KEPT) {
            known.clear();
        }
        return known.computeIfAbsent(cell, unread -> {
            boolean scaled = !unit.isEmpty() && isBare(cell);
            return Sizes.parse(figures.plain(scaled ? cell : Figures.ungrouped(cell)) + (scaled ? unit : ""));
        });
    }

    private static boolean isBare(String cell) {
        return !cell.isEmpty() && Character.isDigit(cell.charAt(cell.length() - 1));
    }
}
