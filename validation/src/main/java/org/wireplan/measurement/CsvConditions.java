package org.wireplan.measurement;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.ByteUnit;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Meaning;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;

/** The optional columns of a user's own table, which say what each row timed. */
final class CsvConditions {
    private static final Meaning OP = Meaning.of("op", "op|operation|collective", "kind|test|benchmark|function|call");
    private static final Meaning BLOCK = Meaning.of("block", "block(?: ?size| ?length)?" + ByteUnit.SUFFIX);
    private static final Meaning STRIDE = Meaning.of("stride", "stride" + ByteUnit.SUFFIX);
    private static final Meaning FRAGMENT = Meaning.of("fragment", "fragment(?: size)?" + ByteUnit.SUFFIX);
    private static final Meaning PROTOCOL = Meaning.of("protocol", "protocol", "family");
    private static final Meaning REUSE = Meaning.of("reuse", "reuse(?: count)?");
    private static final Meaning WINDOW = Meaning.of("window", "window");
    private static final Meaning GOAL = Meaning.of("goal", "goal");
    private static final Meaning DATATYPE = Meaning.of("datatype", "datatype|data type|dtype");
    private static final Meaning MEMORY = Meaning.of("memory", "(?:memory|mem)(?: type| kind)?");

    private final Section section;
    private final Map<Meaning, Column> found = new LinkedHashMap<>();
    private final Map<Meaning, ByteColumn> figures = new HashMap<>();

    CsvConditions(DelimitedTable table, Columns columns, Section section) {
        this.section = section;
        for (Meaning meaning : List.of(OP, BLOCK, STRIDE, FRAGMENT, PROTOCOL, REUSE, WINDOW, GOAL, DATATYPE, MEMORY)) {
            columns.take(meaning).ifPresent(column -> found.put(meaning, column));
        }
        for (Meaning meaning : List.of(BLOCK, STRIDE, FRAGMENT, REUSE, WINDOW)) {
            column(meaning).ifPresent(column -> figures.put(meaning, new ByteColumn(table, column)));
        }
    }

    List<Column> columns() {
        return List.copyOf(found.values());
    }

    /** Empty where the table or the row does not say. */
    String op(DelimitedTable.Row row) {
        return cell(row, OP).toLowerCase(Locale.ROOT);
    }

    /** Whether a layout's block is shorter than the message, so that it is a layout at all. */
    boolean isStrided(DelimitedTable.Row row, long sizeBytes) {
        long block = whole(row, BLOCK);
        return block > 0 && block < sizeBytes;
    }

    /** What the row's cells make of the experiment that the title and the column's name describe. */
    Experiment apply(Experiment base, DelimitedTable.Row row, long sizeBytes) {
        Experiment kind = op(row).isEmpty() ? base : CsvKinds.parse(cell(row, OP), base);
        if (!cell(row, GOAL).isEmpty()) {
            kind = kind.withGoal(Goal.parse(cell(row, GOAL)));
        }
        if (!cell(row, MEMORY).isEmpty()) {
            kind = kind.withMemory(Memory.parse(cell(row, MEMORY)), Memory.parse(cell(row, MEMORY)));
        }
        if (!cell(row, DATATYPE).isEmpty()) {
            kind = kind.withDatatype(TypeNames.parse(cell(row, DATATYPE)));
        }
        if (isStrided(row, sizeBytes)) {
            kind = kind.withBlocks(blocks(whole(row, BLOCK), whole(row, STRIDE)));
        }
        long reuse = cell(row, REUSE).matches("(?i)registered|inf") ? 0 : whole(row, REUSE);
        return kind.withReuse(reuse > 0 ? reuse : kind.reuse()).withForced(forced(row, kind));
    }

    private Experiment.Blocks blocks(long block, long stride) {
        if (stride == 0) {
            section.note("No stride is given, so blocks are taken to lie at twice their size.");
        } else if (stride < block) {
            throw new InputException("the block is longer than its stride.");
        }
        return new Experiment.Blocks(block, stride == 0 ? 2 * block : stride);
    }

    private Experiment.Forced forced(DelimitedTable.Row row, Experiment kind) {
        String protocol = cell(row, PROTOCOL).toLowerCase(Locale.ROOT);
        if (protocol.contains(" ")) {
            section.note("The protocol column is not in Wireplan's names, so it is not used.");
        }
        boolean named = !protocol.contains(" ") && !protocol.matches("|-|auto|best|default");
        return new Experiment.Forced(
                named ? protocol : kind.forced().protocol(),
                whole(row, FRAGMENT),
                kind.goal() == Goal.THROUGHPUT ? 0 : (int) Math.min(whole(row, WINDOW), 1 << 20),
                kind.forced().descriptorBlocks());
    }

    private Optional<Column> column(Meaning meaning) {
        return Optional.ofNullable(found.get(meaning));
    }

    private String cell(DelimitedTable.Row row, Meaning meaning) {
        return row.cell(column(meaning));
    }

    /** A size or a count; 0 for an empty cell. */
    private long whole(DelimitedTable.Row row, Meaning meaning) {
        ByteColumn column = figures.get(meaning);
        String cell = cell(row, meaning);
        return column == null || cell.isEmpty() || cell.equals("-") ? 0 : column.bytes(cell);
    }
}
