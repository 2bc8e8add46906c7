package org.wireplan.workload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** Counts of calls by their size, on their way to a workload. Each is an operation like {@code shape}. */
final class Histogram {
    private static final int MOST_SIZES = 100_000;
    private static final int MOST_LINES_NAMED = 20;
    private static final Predicate<String> RECEIVE =
            Pattern.compile("(?i)(?:p?mpi_)?i?m?recv\\w*").asMatchPredicate();
    private static final Predicate<String> COLLECTIVE = Pattern.compile(
                    "(?i)(?:p?mpi_i?barrier|(?:p?mpi_)?i?(?:neighbor_)?(?:all)?(?:bcast|reduce|gather|scatter|toall|(?:ex)?scan))\\w*")
            .asMatchPredicate();
    private static final Predicate<String> OTHER_CALL = Pattern.compile(
                    "(?i)(?:p?mpi_)?(?:wait|test|i?m?probe|start|win_|comm_|type_|cart_|file_|init|finalize)\\w*")
            .asMatchPredicate();

    private final TextFile file;
    private final Operation shape;
    private final Map<Operation, Double> counts = new LinkedHashMap<>();
    private final Map<String, List<Integer>> leftOut = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    Histogram(TextFile file, Operation shape) {
        if (shape.conditions().ranks() > 1 || shape.kind().isCollective()) {
            throw new InputException("A histogram is between two ranks. For more, write the workload in YAML.");
        }
        this.file = file;
        this.shape = shape;
    }

    /** Whether a cell names an operation or one of MPI's calls. */
    static boolean isCall(String cell) {
        return OperationKind.named(cell).isPresent() || whyLeftOut(cell).isPresent();
    }

    /** For a call that is no transfer between two ranks. */
    static Optional<String> whyLeftOut(String call) {
        if (RECEIVE.test(call)) {
            return Optional.of("a receive is counted with its send");
        }
        return COLLECTIVE.test(call)
                ? Optional.of("a histogram holds no collectives")
                : Optional.of("such a call sends no message").filter(why -> OTHER_CALL.test(call));
    }

    /** The kind that a cell names, or with none that of the shape. */
    OperationKind kind(Optional<String> call) {
        return call.map(name -> OperationKind.named(name).orElseGet(() -> OperationKind.parse(name)))
                .orElse(shape.kind());
    }

    void add(OperationKind kind, long bytes, double count) {
        if (count == 0 || counts.size() > MOST_SIZES) {
            return;
        }
        Operation op = ofKind(kind);
        if (kind.reduces() && bytes % op.unitBytes() != 0) {
            op = op.withDatatype(Datatype.dividing(bytes));
            note("Atomics and accumulates of less than whole "
                    + shape.elements().datatype() + " elements are taken to work on narrower integers.");
        }
        counts.merge(op.withSize(bytes).checked(), count, Double::sum);
    }

    /** For a size that only stands for many: it is rounded to whole elements. */
    void addAbout(OperationKind kind, double bytes, double count) {
        int unit = ofKind(kind).unitBytes();
        long elements = kind.isSingleElement() ? 1 : Math.max(bytes > 0 ? 1 : 0, Math.round(bytes / unit));
        add(kind, elements * unit, count);
    }

    void leaveOut(int line, String reason) {
        leftOut.computeIfAbsent(reason, first -> new ArrayList<>()).add(line);
    }

    void note(String assumption) {
        notes.add(assumption);
    }

    private Operation ofKind(OperationKind kind) {
        Operation op = new Operation(kind, 0, shape.origin(), shape.target(), shape.elements(), shape.conditions());
        return kind == OperationKind.CSWAP
                ? op.withAtomicOp(Operation.of(kind, 0).elements().op())
                : op;
    }

    Workload workload() {
        leftOut.forEach((reason, lines) -> note((lines.size() == 1 ? "Line " : "Lines ")
                + lines.stream().limit(MOST_LINES_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (lines.size() > MOST_LINES_NAMED ? " and " + (lines.size() - MOST_LINES_NAMED) + " more" : "")
                + (lines.size() == 1 ? " is" : " are") + " left out: " + reason + "."));
        List<String> said =
                notes.stream().map(note -> file.name() + ": " + note).toList();
        if (counts.isEmpty() || counts.size() > MOST_SIZES) {
            List<String> problems = new ArrayList<>(counts.isEmpty() ? said : List.of());
            problems.add(0, file.name() + ": expected 1 to 100,000 sizes with a count above 0.");
            throw new InputException(problems);
        }
        List<Route> route = List.of(new Route(0, shape.peer() == Peer.SELF ? 0 : 1));
        List<Phase> phases = new ArrayList<>();
        counts.forEach((op, count) -> {
            long together = shape.goal() == Goal.THROUGHPUT ? (long) Math.ceil(count) : 1;
            String name = EntryReader.name(op);
            phases.add(new Phase(name, count / (double) together, List.of(new Entry(name, op, together, route))));
        });
        return new Workload(Workloads.stem(file), "", 2, shape.peer() == Peer.NODE ? 2 : 1, phases, said);
    }
}
