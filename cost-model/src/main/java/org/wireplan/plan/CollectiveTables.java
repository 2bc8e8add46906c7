package org.wireplan.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Family;
import org.wireplan.units.Bisection;

/** Tables of a collective's algorithms. Its prices are no lines in the size, so they are sampled. */
public final class CollectiveTables {
    /** The last size that a table samples. Its last range is taken to go on from there. */
    public static final long MOST_BYTES = 1 << 30;

    public static final int DEFAULT_MOST_RANKS = 1024;

    private static final List<Long> MAP_SIZES =
            List.of(8L, 64L, 512L, 4L << 10, 32L << 10, 256L << 10, 2L << 20, 16L << 20);

    private CollectiveTables() {}

    /** Each power of two of elements. */
    public static List<Long> sizes(Operation op, long mostBytes) {
        long most = Math.min(mostBytes, Operation.MAX_BYTES / op.blocksInAVector());
        return LongStream.iterate(op.unitBytes(), size -> size <= most, size -> 2 * size)
                .boxed()
                .toList();
    }

    /** The powers of two below {@code most}, and that itself. */
    public static List<Integer> rankCounts(int most) {
        return IntStream.concat(IntStream.iterate(2, ranks -> ranks < most, ranks -> 2 * ranks), IntStream.of(most))
                .boxed()
                .toList();
    }

    /** A plan for each count of ranks, in which the root is one, and for each size. With no size, those of a map. */
    public static List<Plan> map(Planner planner, Operation op, int mostRanks, OptionalLong size) {
        return rankCounts(mostRanks).stream()
                .filter(ranks -> ranks > op.conditions().root())
                .flatMap(ranks -> (size.isPresent()
                                ? Stream.of(size.getAsLong())
                                : MAP_SIZES.stream()
                                        .filter(bytes ->
                                                !op.kind().movesBlocks() || bytes * ranks <= Operation.MAX_BYTES))
                        .map(bytes -> op.withSize(bytes)
                                .withRanks(ranks, op.conditions().ranksPerNode())))
                .toList()
                .parallelStream()
                .map(planner::shortList)
                .toList();
    }

    /** A library's boundaries are exact. The planner keeps an algorithm until a sample loses more than the tolerance by it. */
    public static Table overSize(Planner planner, Operation op, long mostBytes, double tolerance) {
        int unit = op.unitBytes();
        List<Plan> plans = sizes(op, mostBytes).parallelStream()
                .map(size -> planner.shortList(op.withSize(size)))
                .toList();
        List<Table.Range> ranges = new ArrayList<>();
        String current = name(plans.get(0));
        long from = unit;
        long known = unit;
        double regret = 0;
        for (Plan plan : plans) {
            long size = plan.operation().sizeBytes();
            while (!name(plan).equals(current)
                    && (plan.chosenBy() != Plan.ChosenBy.PLANNER || loss(plan, current) > tolerance)) {
                String before = current;
                LongFunction<String> choice =
                        units -> planner.choiceBetween(op.withSize(units * unit), Set.of(before, name(plan)));
                known = unit
                        * (1
                                + Bisection.last(
                                        known / unit,
                                        size / unit,
                                        units -> choice.apply(units).equals(before)));
                ranges.add(range(from, known - 1, before, regret));
                current = known == size ? name(plan) : choice.apply(known / unit);
                from = known;
                regret = 0;
            }
            regret = Math.max(regret, plan.best().isEmpty() ? 0 : loss(plan, current));
            known = size;
        }
        ranges.add(range(from, Long.MAX_VALUE, current, regret));
        return new Table(ranges);
    }

    private static String name(Plan plan) {
        return plan.best().map(Candidate::protocol).orElse(Table.NONE);
    }

    private static double loss(Plan plan, String algorithm) {
        return plan.best()
                .filter(best -> best.protocol().equals(algorithm))
                .or(() -> plan.candidate(algorithm))
                .map(candidate -> Ranking.regret(
                        candidate.timeNanos(), plan.candidates().get(0).timeNanos()))
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static Table.Range range(long from, long to, String algorithm, double regret) {
        boolean exists = !algorithm.equals(Table.NONE);
        return new Table.Range(
                from,
                to,
                algorithm,
                Optional.of(Family.COLLECTIVE).filter(any -> exists),
                regret,
                Optional.empty(),
                exists);
    }
}
