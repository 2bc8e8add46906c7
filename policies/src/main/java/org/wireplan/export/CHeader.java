package org.wireplan.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.plan.AtomicDomains;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Tables;
import org.wireplan.profile.ActiveMessages;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/**
 * A planner's range tables as a C header, with a lookup by operation, size, block size and kind of memory.
 *
 * @param warnings one for each hole in its tables, and for any bound that it had to supply; the text has them too
 */
public record CHeader(String text, List<String> warnings) {
    /** Every kind of operation between two ranks. */
    public static final List<OperationKind> KINDS = OperationKind.POINT_TO_POINT.stream()
            .filter(kind -> kind != OperationKind.BARRIER)
            .toList();

    /** The bound on eager sends where a profile has none. */
    public static final long DEFAULT_EAGER_BYTES = 64 << 10;

    private static final List<Long> HOST_BLOCKS = List.of(8L, 32L, 128L, 512L, 2048L, 8192L, 32768L, 131072L);

    /** Fewer, since a table of staged pipelines takes seconds to make. */
    private static final List<Long> GPU_BLOCKS = List.of(8L, 512L, 32768L);

    /**
     * How the tables are made.
     *
     * @param tolerance as for {@link Tables#overSize}
     * @param robust whether they are those of {@link Tables#robust}
     * @param origin the command that made it, for the header's comment
     */
    public record Options(double tolerance, boolean robust, String origin) {}

    /** A table that is still to be made. */
    private record Case(Operation op, long block, long leastBlock) {}

    public CHeader {
        warnings = List.copyOf(warnings);
    }

    /** The block sizes that have a table of their own. */
    static List<Long> blocks(Memory memory) {
        return memory == Memory.HOST ? HOST_BLOCKS : GPU_BLOCKS;
    }

    /** The text of a header of plain tables, with a {@code tolerance} as for {@link Tables#overSize}. */
    public static String of(Planner planner, List<Operation> shapes, double tolerance) {
        return make(planner, shapes, new Options(tolerance, false, "CHeader.of, with a tolerance of " + tolerance))
                .text();
    }

    /**
     * Makes the header.
     *
     *
     * @param shapes one contiguous operation in host memory for each kind that gets tables; their sizes do not matter
     */
    public static CHeader make(Planner given, List<Operation> shapes, Options options) {
        if (shapes.isEmpty() || shapes.stream().map(Operation::kind).distinct().count() < shapes.size()) {
            throw new InputException("A header needs at least one operation, and has room for one of each kind.");
        }
        if (options.robust() && given.policy().isPresent()) {
            throw new InputException("Robust tables are the planner's own, so they cannot go with a policy.");
        }
        ActiveMessages am = given.machine().am();
        boolean isUnbounded = am != null
                && am.unexpectedLimitBytes() == Long.MAX_VALUE
                && given.policy().isEmpty()
                && shapes.stream().anyMatch(shape -> shape.kind() == OperationKind.SEND);
        Planner planner = isUnbounded ? given.with(given.machine().withUnexpectedLimit(DEFAULT_EAGER_BYTES)) : given;
        Optional<AtomicDomain> domain = AtomicDomains.choose(planner, shapes);
        List<Case> cases = shapes.stream()
                .flatMap(shape -> cases(
                        domain.map(shape::withAtomicDomain).orElse(shape),
                        planner.machine().gpu() != null))
                .toList();
        List<HeaderTable> tables = cases.parallelStream()
                .map(each -> HeaderTable.of(
                        planner,
                        each.op,
                        each.block,
                        each.leastBlock,
                        options.robust()
                                ? Tables.robust(planner, each.op, options.tolerance())
                                : Tables.overSize(planner, each.op, options.tolerance())))
                .toList();

        List<String> warnings = new ArrayList<>();
        if (isUnbounded) {
            warnings.add("The profile has no am.unexpected_limit, so eager sends end at a default of "
                    + Sizes.format(DEFAULT_EAGER_BYTES) + ".");
        }
        warnings.addAll(hazards(tables));
        List<String> comments = new ArrayList<>(List.of(
                "Protocol tables for the profile "
                        + Comment.safe(planner.machine().name()) + ", by wireplan export.",
                "Goal: " + goal(planner, shapes.get(0), options) + ". Predicted, not measured.",
                "Made by: " + options.origin()));
        if (planner.policy().isEmpty()
                && !options.robust()
                && !planner.machine().thresholds().isEmpty()) {
            comments.add("The profile's thresholds force some choices.");
        }
        atomics(planner, domain, tables).ifPresent(comments::add);
        warnings.forEach(warning -> comments.add("Warning: " + warning));
        return new CHeader(HeaderText.of(comments, tables), warnings);
    }

    private static String goal(Planner planner, Operation shape, Options options) {
        return (options.robust()
                        ? "the smallest worst slowdown over latency and streams, fresh and reused buffers, and an idle and a busy target"
                        : shape.goal().toString())
                + planner.policy()
                        .map(policy -> ", as " + policy.name() + " chooses")
                        .orElse("")
                + (shape.conditions().target().progress() == ProgressMode.NONE ? ", without the target's CPU" : "");
    }

    private static Optional<String> atomics(Planner planner, Optional<AtomicDomain> domain, List<HeaderTable> tables) {
        List<Operation> starts = tables.stream()
                .flatMap(table -> table.rows().stream())
                .map(HeaderTable.Row::first)
                .toList();
        return domain.map(one -> "One atomicity domain: " + one.actor() + " applies every atomic below, at all sizes.")
                .or(() ->
                        AtomicDomains.areMixed(planner, starts) ? Optional.of(AtomicDomains.MIXED) : Optional.empty());
    }

    /** Tables that share a hazard are named together. */
    private static List<String> hazards(List<HeaderTable> tables) {
        Map<HeaderTable.Hazard, List<String>> blocks = new LinkedHashMap<>();
        for (HeaderTable table : tables) {
            for (HeaderTable.Row row : table.rows()) {
                table.hazard(row)
                        .ifPresent(hazard -> blocks.computeIfAbsent(hazard, first -> new ArrayList<>())
                                .add(table.block() == 0 ? "" : Sizes.format(table.block())));
            }
        }
        return blocks.entrySet().stream()
                .map(each -> each.getKey().what() + String.join(", ", each.getValue()) + ": "
                        + each.getKey().why() + ".")
                .toList();
    }

    private static Stream<Case> cases(Operation shape, boolean hasGpu) {
        if (shape.batch() > 1) {
            throw new InputException("The header chooses for one operation at a time, so it takes no batch.");
        }
        if (shape.touchesGpu() || !shape.equals(withLayout(shape, Layout.contiguous()))) {
            throw new InputException("The header has its own tables for layouts and GPU memory, so name neither.");
        }
        return Stream.concat(
                cases(shape).stream(),
                hasGpu ? cases(shape.withMemory(Memory.GPU, Memory.GPU)).stream() : Stream.empty());
    }

    private static List<Case> cases(Operation shape) {
        List<Case> cases = new ArrayList<>(List.of(new Case(shape, 0, 0)));
        if (shape.fixedSizeBytes().isEmpty()) {
            for (long block : blocks(shape.target().memory())) {
                cases.add(new Case(
                        withLayout(shape, Layout.strided(block, 2 * block)), block, cases.size() == 1 ? 1 : block));
            }
        }
        return cases;
    }

    private static Operation withLayout(Operation op, Layout layout) {
        Operation atTarget = op.withTargetLayout(layout);
        return op.kind() == OperationKind.MEMSET ? atTarget : atTarget.withOriginLayout(layout);
    }
}
