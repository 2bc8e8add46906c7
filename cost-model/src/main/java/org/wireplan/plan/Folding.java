package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;

/** Makes ranges of segments, and gives each that gains too little to a neighbour: the one that gains least first. */
final class Folding {
    private static final double TIE = 1e-9;

    /** A range narrower than this share of its sizes is worth no branch, unless it gains more than the second figure. */
    private static final double SLIVER = 1.0 / 16;

    private static final double SLIVER_LOSS = 0.25;

    private final List<Segment> segments;
    private final List<Run> runs = new ArrayList<>();

    private Folding(List<Segment> segments) {
        this.segments = segments;
    }

    /** For counts of ranks or operations, where each range is a case of its own. */
    static Table foldCounts(List<Segment> segments, double tolerance) {
        return fold(segments, tolerance, false);
    }

    /** For sizes, where a runtime would pay a branch for each range. */
    static Table fold(List<Segment> segments, double tolerance) {
        return fold(segments, tolerance, tolerance >= Tables.DEFAULT_TOLERANCE);
    }

    /** For each segment, the factor over its choice's cost within which another protocol's cost can have an effect. */
    static double[] margins(List<Segment> segments, double tolerance) {
        Folding folding = new Folding(segments);
        folding.gather();
        double[] margins = new double[segments.size()];
        for (int i = 0; i < folding.runs.size(); i++) {
            Run run = folding.runs.get(i);
            Arrays.fill(
                    margins,
                    run.start,
                    run.end,
                    Math.max(1 + tolerance, folding.isSliver(i) ? 1 + SLIVER_LOSS : Closeness.CLOSE));
        }
        return margins;
    }

    private static Table fold(List<Segment> segments, double tolerance, boolean detours) {
        Folding folding = new Folding(segments);
        folding.gather();
        boolean folded = tolerance > 0;
        while (folded) {
            folded = folding.foldOne(tolerance, run -> true)
                    || (detours
                            && (folding.foldOne(Closeness.CLOSE - 1, folding::isDetour)
                                    || folding.foldOne(SLIVER_LOSS, folding::isSliver)));
        }
        return new Table(folding.ranges());
    }

    private void gather() {
        for (int i = 0; i < segments.size(); i++) {
            Segment segment = segments.get(i);
            if (runs.isEmpty() || !runs.get(runs.size() - 1).protocol().equals(segment.protocol())) {
                runs.add(new Run(segment.chosen(), i));
            }
            runs.get(runs.size() - 1).end = i + 1;
        }
    }

    private boolean foldOne(double tolerance, IntPredicate mayFold) {
        double least = tolerance;
        int folded = -1;
        int into = -1;
        for (int i = 0; i < runs.size(); i++) {
            if (!mayFold.test(i)) {
                continue;
            }
            for (int neighbour = i - 1; neighbour <= i + 1; neighbour += 2) {
                double loss = neighbour < 0
                                || neighbour == runs.size()
                                || runs.get(neighbour).isBound()
                        ? least
                        : runs.get(i).lossWith(runs.get(neighbour).protocol());
                if (loss < least) {
                    least = loss;
                    folded = i;
                    into = neighbour;
                }
            }
        }
        if (folded < 0) {
            return false;
        }
        runs.get(folded).chosen = runs.get(into).chosen;
        for (int i = Math.min(folded + 1, runs.size() - 1); i >= Math.max(folded, 1); i--) {
            if (runs.get(i - 1).protocol().equals(runs.get(i).protocol())) {
                runs.get(i - 1).end = runs.remove(i).end;
                runs.get(i - 1).losses.clear();
            }
        }
        return true;
    }

    private boolean isSliver(int run) {
        long from = segments.get(runs.get(run).start).from();
        return (double) (segments.get(runs.get(run).end - 1).to() - from + 1) < SLIVER * (double) from;
    }

    /** Whether it lies between two of the same protocol. */
    private boolean isDetour(int run) {
        return run > 0
                && run + 1 < runs.size()
                && runs.get(run - 1).protocol().equals(runs.get(run + 1).protocol());
    }

    private List<Table.Range> ranges() {
        List<Table.Range> ranges = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            double regret = 0;
            for (Segment segment : run.chosen == null ? List.<Segment>of() : segments.subList(run.start, run.end)) {
                regret = Math.max(regret, segment.loss(run.protocol(), segment.least()));
            }
            Optional<Table.Span> close = i == 0
                    ? Optional.empty()
                    : new Closeness(segments, runs.get(i - 1).protocol(), run.protocol()).around(run.start);
            ranges.add(new Table.Range(
                    segments.get(run.start).from(),
                    open(segments.get(run.end - 1).to()),
                    run.protocol(),
                    Optional.ofNullable(run.chosen).map(Candidate::family),
                    regret,
                    close,
                    run.chosen != null && run.chosen.needsTarget()));
        }
        return ranges;
    }

    static long open(long toBytes) {
        return toBytes >= Operation.MAX_BYTES ? Long.MAX_VALUE : toBytes;
    }

    /** The segments from {@code start} up to {@code end}, with one choice. */
    private final class Run {
        private final int start;
        private final Map<String, Double> losses = new HashMap<>();
        private int end;
        private @Nullable Candidate chosen;

        Run(@Nullable Candidate chosen, int start) {
            this.chosen = chosen;
            this.start = start;
        }

        String protocol() {
            return chosen == null ? Table.NONE : chosen.protocol();
        }

        boolean isBound() {
            return segments.get(start).bound() || segments.get(end - 1).bound();
        }

        /** The most that another protocol would lose here against the choices made before any folding. */
        double lossWith(String protocol) {
            return losses.computeIfAbsent(protocol, other -> {
                double loss = 0;
                for (int i = start; i < end && loss < Double.POSITIVE_INFINITY; i++) {
                    Segment segment = segments.get(i);
                    Segment.Cost chosenCost = segment.costs().get(segment.protocol());
                    loss = segment.bound() || chosenCost == null
                            ? Double.POSITIVE_INFINITY
                            : Math.max(loss, segment.loss(other, chosenCost));
                }
                // Where only the tie decides, as for local completion, inline data is still on its way sooner.
                boolean isRange =
                        segments.get(start).from() < segments.get(end - 1).to();
                return loss < TIE && isRange && chosen != null && Ranking.isInline(chosen)
                        ? Double.POSITIVE_INFINITY
                        : loss;
            });
        }
    }
}
