package org.wireplan.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.operation.Operation;
import org.wireplan.plan.AtomicDomains;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table.Range;
import org.wireplan.plan.Tables;

/** Every protocol's time against size, the ranges of the winners, and the same for a library's choice. */
final class SweepData {
    private static final int POINTS_PER_DOUBLING = 4;
    private static final MathContext PLOTTED_DIGITS = new MathContext(5);

    private SweepData() {}

    static Fields of(Planner planner, Optional<Planner> library, Operation op) {
        NavigableSet<Long> sizes = SizeGrid.of(op, POINTS_PER_DOUBLING);
        List<Range> winners = ranges(planner, op, sizes);
        List<Range> libraryRanges = library.map(each -> ranges(each, op, sizes)).orElse(List.of());
        List<Plan> plans = plans(planner, op, sizes);
        Operation kept = AtomicDomains.keptToOne(planner, op);
        Map<String, Candidate> protocols = new LinkedHashMap<>();
        plans.forEach(plan -> plan.candidates().forEach(each -> protocols.putIfAbsent(each.protocol(), each)));
        return new Fields()
                .put("sizes", sizes)
                .put("ranges", describe(winners))
                .put("chosen", times(kept.equals(op) ? plans : plans(planner, kept, sizes), Plan::best))
                .put(
                        "curves",
                        Table.of(protocols.values())
                                .data("protocol", Candidate::protocol)
                                .data("family", Candidate::family)
                                .data("summary", Candidate::summary)
                                .data("times", each -> times(plans, plan -> plan.candidate(each.protocol()))))
                .put("library", library.map(each -> library(plans(each, op, sizes), libraryRanges)));
    }

    /** Adds both sides of each threshold to {@code sizes}, so that a step is drawn as a step. */
    private static List<Range> ranges(Planner planner, Operation op, NavigableSet<Long> sizes) {
        List<Range> ranges = op.kind().isCollective()
                ? CollectiveTables.overSize(planner, op, sizes.last(), Tables.DEFAULT_TOLERANCE)
                        .ranges()
                : Tables.overSize(planner, op, sizes.first(), sizes.last(), Tables.DEFAULT_TOLERANCE)
                        .ranges();
        for (Range range : ranges.subList(1, ranges.size())) {
            long first = Math.floorDiv(range.fromBytes() + op.unitBytes() - 1, op.unitBytes()) * op.unitBytes();
            sizes.addAll(List.of(first - op.unitBytes(), first));
        }
        return ranges;
    }

    private static List<Plan> plans(Planner planner, Operation op, Set<Long> sizes) {
        return List.copyOf(sizes).parallelStream()
                .map(size -> planner.sample(op.withSize(size)))
                .toList();
    }

    private static Fields library(List<Plan> plans, List<Range> ranges) {
        return new Fields()
                .put("ranges", describe(ranges))
                .put("times", times(plans, Plan::best))
                .put(
                        "regrets",
                        plans.stream()
                                .map(plan -> plan.best().map(best -> rounded(plan.regret())))
                                .toList());
    }

    private static Table<Range> describe(List<Range> ranges) {
        return Table.of(ranges)
                .data("from", Range::fromBytes)
                .data("protocol", Range::protocol)
                .data("family", Range::family)
                .data("regret", Range::worstRegret);
    }

    private static List<Optional<Double>> times(List<Plan> plans, Function<Plan, Optional<Candidate>> pick) {
        return plans.stream()
                .map(plan -> pick.apply(plan).map(each -> rounded(each.timeNanos())))
                .toList();
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, PLOTTED_DIGITS).doubleValue() : value;
    }
}
