package org.wireplan.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.table.ByteUnit;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Header;
import org.wireplan.input.table.Meaning;

/**
 * Which columns of a histogram hold what.
 *
 * @param size of a message; of an element, if there are {@code elements}; or the low end of a bin, if it has a {@code top}
 */
record HistogramColumns(
        Column size,
        Optional<Column> elements,
        Optional<Column> top,
        Column count,
        Optional<Column> op,
        List<String> notes) {
    private static final String SHARES = "weights?|share|percent|percentage|pct|fraction|probability";
    private static final String COUNTS = "counts?|calls|frequency|freq|occurrences|messages|msgs|hits";
    private static final Meaning COUNT = Meaning.of(
                    "count",
                    "(?:(?:n|num|no|number)(?: of)? ?|(?:call|message|msg) ?)?(?:" + COUNTS + ")",
                    "number|num|n",
                    SHARES)
            .orContaining(COUNTS, "ranks?|nodes?|process|procs?|threads?|elems?|elements?|bytes?|block|errors?|running")
            .orContaining(SHARES, "time|mpi|app|running");
    private static final Meaning TOTAL_COUNT = Meaning.of("count", "total (?:" + COUNTS + ")");
    private static final Meaning OP = Meaning.of("op", "op|operation");
    private static final Meaning ELEMENT_SIZE =
            Meaning.of("element size", "(?:type|datatype|dtype|elem|element) ?(?:size|bytes)" + ByteUnit.SUFFIX);
    private static final Meaning ELEMENTS = Meaning.of("elements", "(?:n|num )?(?:elements|elems)", "count");
    private static final Meaning BOTTOM = end("min|minimum|from|lo|low|lower|start");
    private static final Meaning TOP = end("max|maximum|to|hi|high|upper|end");

    private static Meaning end(String words) {
        String size = "(?:size|bytes|bin|bound|length)";
        return Meaning.of("size", "(?:" + size + " )?(?:" + words + ")(?: " + size + ")?" + ByteUnit.SUFFIX);
    }

    static int needed(Header header, ColumnChoice choice) {
        return Math.min(1, Columns.count(header, choice, Meaning.SIZE, ELEMENT_SIZE, BOTTOM))
                + Math.min(1, Columns.count(header, choice, COUNT, TOTAL_COUNT));
    }

    static HistogramColumns of(DelimitedTable table, ColumnChoice choice) {
        Optional<Column> none = Optional.empty();
        if (table.header().width() == 0) {
            return new HistogramColumns(Column.of(0, "size"), none, none, Column.of(1, "count"), none, List.of());
        }
        Columns columns = new Columns(table, choice);
        boolean unsized = columns.best(Meaning.SIZE).isEmpty();
        boolean byElements = unsized
                && !columns.best(ELEMENT_SIZE).isEmpty()
                && !columns.best(ELEMENTS).isEmpty();
        boolean byEnds = unsized
                && !byElements
                && !columns.best(BOTTOM).isEmpty()
                && !columns.best(TOP).isEmpty();
        Optional<Column> elements = byElements ? columns.take(ELEMENTS) : none;
        Column count = columns.require(columns.best(COUNT).isEmpty() ? TOTAL_COUNT : COUNT);
        passTotals(table, columns, count);
        Column size = columns.require(byElements ? ELEMENT_SIZE : byEnds ? BOTTOM : Meaning.SIZE);
        Optional<Column> top = byEnds ? columns.take(TOP) : none;
        Optional<Column> op = columns.take(OP).or(() -> columns.takeOneOf(ofCalls(table, columns), OP.name()));
        List<String> notes = new ArrayList<>(columns.notes());
        elements.ifPresent(each -> notes.add("A size is taken as " + each + " times " + size + "."));
        List<Column> unread =
                columns.left().stream().filter(each -> !each.name().isEmpty()).toList();
        if (!unread.isEmpty()) {
            notes.add("Not read: " + Columns.listed(unread) + ".");
        }
        return new HistogramColumns(size, elements, top, count, op, notes);
    }

    /** Whether the counts are shares, which need not be whole. */
    boolean holdsShares() {
        return count.words().matches(".*\\b(?:" + SHARES + ")\\b.*")
                || count.name().contains("%");
    }

    /** A column that is another's size times the count, row by row, is a total under any name. */
    private static void passTotals(DelimitedTable table, Columns columns, Column count) {
        List<Column> sizes = columns.best(Meaning.SIZE);
        if (sizes.size() == 2) {
            Figures figures = Figures.ofCounts(table, count);
            for (int total = 0; total < 2; total++) {
                Column product = sizes.get(total);
                Column size = sizes.get(1 - total);
                if (table.rows().stream()
                        .allMatch(row -> figures.number(row.cell(product))
                                == figures.number(row.cell(size)) * figures.number(row.cell(count)))) {
                    columns.pass(product);
                    return;
                }
            }
        }
    }

    /** Those in which most of the different cells name calls, whatever their own name, or any does under a name for calls. */
    private static List<Column> ofCalls(DelimitedTable table, Columns columns) {
        return columns.left().stream()
                .filter(column -> {
                    List<String> cells = table.cells(column).stream()
                            .filter(cell -> !cell.isEmpty())
                            .distinct()
                            .limit(100)
                            .toList();
                    long calls = cells.stream().filter(Histogram::isCall).count();
                    return 2 * calls > cells.size()
                            || (calls > 0 && column.words().matches("(?:mpi )?(?:call|function|routine)"));
                })
                .toList();
    }
}
