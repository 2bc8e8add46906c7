package org.wireplan.workload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** Reads a workload from a CSV table of sizes and counts. */
final class HistogramReader {
    private static final int MOST_SIZES = 10_000;
    private static final Pattern UNIT = Pattern.compile("\\b[kmg]i?b\\b");
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?\\b.*|sum\\b.*");

    /** Which column holds what. {@code op} is -1 if none does, and {@code unit} is that of a size without its own. */
    private record Columns(int width, int size, int count, int op, String unit) {
        static Columns of(List<String> names) {
            if (names.isEmpty()) {
                return new Columns(2, 0, 1, -1, "");
            }
            List<String> left = new ArrayList<>(names);
            int size = take(left, "sizes?|length|msgsize", "bytes");
            int count = take(left, "counts?|calls|frequency|occurrences|number", "messages|weight|share|percent|n");
            Matcher unit = UNIT.matcher(size < 0 ? "" : DelimitedTable.words(names.get(size)));
            return new Columns(names.size(), size, count, take(left, "op|operation"), unit.find() ? unit.group() : "");
        }

        boolean areEnough() {
            return size >= 0 && count >= 0;
        }

        /** The column with the first of these words that any has. A long name is a sentence, and names nothing. */
        private static int take(List<String> names, String... words) {
            for (String word : words) {
                int column = DelimitedTable.column(names, "^.{0,30}\\b(" + word + ")\\b.{0,20}$");
                if (column >= 0) {
                    names.set(column, "");
                    return column;
                }
            }
            return -1;
        }
    }

    private final TextFile file;
    private final Operation shape;
    private final Map<Operation, Double> counts = new LinkedHashMap<>();

    HistogramReader(TextFile file, Operation shape) {
        this.file = file;
        this.shape = shape;
    }

    Workload read() {
        if (shape.conditions().ranks() > 1) {
            throw new InputException("A histogram is between two ranks. For more, write the workload in YAML.");
        }
        DelimitedTable table = DelimitedTable.find(
                        file, names -> Columns.of(names).areEnough())
                .orElseThrow(() ->
                        new InputException(file.name() + ": expected a CSV table with the columns size and count."));
        Columns columns = Columns.of(table.names());
        Figures sizes = Figures.ofCounts(table.cells(columns.size), table.separator());
        Figures amounts = Figures.ofCounts(table.cells(columns.count), table.separator());
        table.forEach(row -> {
            if (counts.size() <= MOST_SIZES
                    && !TOTAL.matcher(String.join(" ", row.cells()).strip()).matches()) {
                add(row, columns, sizes, amounts);
            }
        });
        return workload();
    }

    private void add(DelimitedTable.Row row, Columns columns, Figures sizes, Figures amounts) {
        row.checkWidth(columns.width);
        if (row.cells().size() <= Math.max(columns.op, Math.max(columns.size, columns.count))) {
            throw new InputException("there are fewer cells than columns.");
        }
        long bytes = sizes.bytes(row.cell(columns.size), columns.unit);
        double count = Numbers.amount(amounts.plain(row.cell(columns.count).replaceFirst("\\s*%$", "")));
        Operation op = columns.op < 0 ? shape : ofKind(OperationKind.parse(row.cell(columns.op)));
        if (count > 0) {
            counts.merge(op.withSize(bytes).checked(), count, Double::sum);
        }
    }

    private Operation ofKind(OperationKind kind) {
        Operation op = new Operation(kind, 0, shape.origin(), shape.target(), shape.elements(), shape.conditions());
        return kind == OperationKind.CSWAP
                ? op.withAtomicOp(Operation.of(kind, 0).elements().op())
                : op;
    }

    private Workload workload() {
        if (counts.isEmpty() || counts.size() > MOST_SIZES) {
            throw new InputException(file.name() + ": expected 1 to 10,000 sizes with a count above 0.");
        }
        List<Route> route = List.of(new Route(0, shape.peer() == Peer.SELF ? 0 : 1));
        List<Phase> phases = new ArrayList<>();
        counts.forEach((op, count) -> {
            long together = shape.goal() == Goal.THROUGHPUT ? (long) Math.ceil(count) : 1;
            String name = EntryReader.name(op);
            phases.add(new Phase(name, count / (double) together, List.of(new Entry(name, op, together, route))));
        });
        return new Workload(Workloads.stem(file), "", 2, shape.peer() == Peer.NODE ? 2 : 1, phases);
    }
}
