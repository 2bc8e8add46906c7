package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.wireplan.collective.EachNode;
import org.wireplan.collective.Exchange;
import org.wireplan.collective.Instruction;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.RankProgram;
import org.wireplan.collective.Sweep;
import org.wireplan.cost.linear.Path;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Collective;

/**
 * Prices any collective from its ranks' programs. A small one is simulated whole. A large one is the sum of its patterns,
 * each simulated at two small scales and extended, so that the work hardly grows with the ranks or the size.
 */
public final class CollectiveModel {
    /** How much is simulated. */
    public enum Detail {
        /** Enough to choose between the segment sizes of one algorithm. */
        ROUGH(1_500, 8),
        /** Enough where many are priced, as for a table. */
        QUICK(30_000, 24),
        /** The same, but up to 256 ranks much more is simulated whole where they differ. */
        FULL(30_000, 24);

        private final double fragments;
        private final long segments;

        Detail(double fragments, long segments) {
            this.fragments = fragments;
            this.segments = segments;
        }
    }

    /** The time until the last rank is done, and how long the busiest CPU works. */
    public record Timing(Path time, double cpuNanos) {
        private static final Timing NONE = new Timing(Path.ZERO, 0);

        private Timing plus(Timing other) {
            return new Timing(time.plus(other.time), cpuNanos + other.cpuNanos);
        }

        /** Goes on by this many times the step from a smaller scale. */
        private Timing extended(Timing smaller, double steps) {
            Path step = time.fixed() > smaller.time.fixed() ? time.since(smaller.time, 0) : Path.ZERO;
            return plus(new Timing(step.times(steps), steps * Math.max(0, cpuNanos - smaller.cpuNanos)));
        }
    }

    /** Twice MPICH's usual batch, so that both scales hold whole batches. */
    private static final long LEAST_ROUNDS = 64;

    private static final long MOST_ROUNDS = 256;
    private static final int LEAST_NODES = 8;
    private static final int FEW_ELEMENTS = 8;
    private static final int MOST_RANKS_WHOLE = 256;
    private static final double MOST_FRAGMENTS_WHOLE = 530_000;

    private final Courses courses;
    private final Detail detail;
    private final int ranks;
    private final int perNode;

    private CollectiveModel(Courses courses, Detail detail) {
        this.courses = courses;
        this.detail = detail;
        this.ranks = courses.op.conditions().ranks();
        this.perNode = courses.ranksPerNode();
    }

    public static Timing of(Operation op, Collective flow, HardwareProfile machine, Detail detail) {
        CollectiveModel model = new CollectiveModel(new Courses(op, flow, machine), detail);
        List<Pattern> patterns = flow.patterns(op);
        return model.fragments(patterns) <= model.mostWhole()
                ? model.simulate(model.ranks, IntStream.range(0, model.ranks), rank -> new RankProgram(patterns, rank))
                : patterns.stream().map(model::scaled).reduce(Timing.NONE, Timing::plus);
    }

    /** About the work of simulating it whole. */
    public static double fragments(Operation op, Collective flow, HardwareProfile machine) {
        return new CollectiveModel(new Courses(op, flow, machine), Detail.FULL).fragments(flow.patterns(op));
    }

    /** A smaller scale stands for ranks that are alike. Those that share a node are not, nor those with few elements each. */
    private double mostWhole() {
        Operation op = courses.op;
        boolean unlike = perNode > 1
                || (!op.kind().movesBlocks() && op.sizeBytes() / op.unitBytes() < (long) FEW_ELEMENTS * ranks);
        return detail == Detail.FULL && unlike && ranks <= MOST_RANKS_WHOLE ? MOST_FRAGMENTS_WHOLE : detail.fragments;
    }

    private double fragments(List<Pattern> patterns) {
        return patterns.stream()
                .mapToDouble(pattern -> pattern.transfers() * weight(pattern))
                .sum();
    }

    /** The most fragments of one transfer, as a busy rank's turn in the middle shows them. */
    private int weight(Pattern pattern) {
        if (pattern instanceof EachNode nodes) {
            return weight(nodes.onNode().apply(0));
        }
        Pattern sample =
                pattern instanceof Sweep sweep ? sweep.shrunk(Math.min(sweep.members(), 2 * perNode), 1) : pattern;
        int rank = sample instanceof Sweep sweep
                ? sweep.group().rank(sweep.members() - 1)
                : ((Exchange) pattern).busiestRank(perNode);
        int[] most = {1};
        if (sample.turns(rank) > 0) {
            sample.write(rank, sample.turns(rank) / 2, each -> {
                Instruction.Transfer transfer = each instanceof Instruction.Receive receive
                        ? new Instruction.Transfer(OperationKind.SEND, receive.peer(), receive.span(), receive.span())
                        : each instanceof Instruction.Transfer own ? own : null;
                most[0] = Math.max(
                        most[0],
                        transfer == null ? 0 : courses.of(transfer, rank).fragments());
            });
        }
        return most[0];
    }

    private Timing scaled(Pattern pattern) {
        if (pattern instanceof EachNode nodes) {
            return scaled(nodes.onNode().apply(0));
        }
        double affordable = detail.fragments / weight(pattern);
        if (pattern instanceof Exchange exchange) {
            long rounds = Math.max(
                    LEAST_ROUNDS, Math.min(MOST_ROUNDS, Long.highestOneBit((long) (affordable / (3 * perNode)))));
            return linearly(exchange.rounds(), rounds, count -> {
                MirroredNode node = new MirroredNode(exchange.sampled(count), perNode);
                return simulate(node.ranks(), IntStream.range(0, node.ranks()), node::program);
            });
        }
        Sweep sweep = (Sweep) pattern;
        LongFunction<Timing> among = members -> linearly(sweep.segments(), detail.segments, segments -> {
            Sweep small = sweep.shrunk((int) members, segments);
            return simulate(
                    ranks,
                    IntStream.range(0, small.members()).map(small.group()::rank).sorted(),
                    rank -> new RankProgram(List.of(small), rank));
        });
        double each = sweep.segments() <= detail.segments ? (double) sweep.segments() : 1.5 * (double) detail.segments;
        boolean spread = sweep.members() > 1
                && Math.abs(sweep.group().rank(1) - sweep.group().rank(0)) >= perNode - 1
                && sweep.members() <= (ranks - 1) / perNode + 1;
        long step = spread ? 1 : perNode;
        long most = Math.max(
                        LEAST_NODES,
                        (long) (sweep.growth() == Sweep.Growth.MESH ? Math.sqrt(affordable) : affordable / each) / step)
                * step;
        return sweep.growth() == Sweep.Growth.LOGARITHMIC
                ? logarithmically(sweep.members(), most, among)
                : linearly(sweep.members(), Math.min(most, MOST_ROUNDS * step) / (2 * step) * (2 * step), among);
    }

    private static Timing linearly(long count, long most, LongFunction<Timing> at) {
        return count <= most
                ? at.apply(count)
                : at.apply(most).extended(at.apply(most / 2), (double) (count - most) / ((double) most / 2));
    }

    /** By factors of four, which keep the shape of a tree of radix two or four. */
    private static Timing logarithmically(long count, long most, LongFunction<Timing> at) {
        int steps = 0;
        long small = count;
        for (; small > 2 * most; small = (small + 3) / 4) {
            steps++;
        }
        return steps == 0 ? at.apply(count) : at.apply(small).extended(at.apply((small + 3) / 4), steps);
    }

    private Timing simulate(int rankCount, IntStream taking, IntFunction<Iterator<Instruction>> programs) {
        Machine machine = new Machine(courses.profile, rankCount, perNode);
        List<Path> end = new ArrayList<>();
        new Programs(machine, courses, () -> end.add(machine.timeline.trail().path())).start(taking, programs);
        machine.timeline.run();
        if (end.isEmpty()) {
            throw new IllegalStateException("the ranks of a " + courses.op.kind() + " wait for each other for ever");
        }
        return new Timing(end.get(0), machine.busiestCpuNanos());
    }
}
