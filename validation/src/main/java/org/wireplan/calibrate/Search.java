package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.util.Pair;
import org.wireplan.calibrate.Paths.Path;

/**
 * Finds the hypothesis that explains the samples best for its complexity. It takes the best of the neighbouring
 * hypotheses, each with its costs fitted anew, until none is better. Its effort is counted, not timed, so the same input
 * gives the same profile.
 */
final class Search {
    private static final double LEAST_GAIN = 0.3;

    private static final double NEARLY_AS_GOOD = 8;

    private static final int TRIAL_STEPS = 3;
    private static final int FULL_STEPS = 40;
    private static final int MOST_CHECKS = 6;
    private static final int FINALISTS = 2;
    private static final int MOST_ROUNDS = 12;

    /** How many samples the trials of one kind of move, and of the whole search, may fit in all. */
    private static final int EFFORT_PER_MOVE = 3_000;

    private static final int EFFORT = 60_000;

    private record Scored(Hypothesis hypothesis, double loss) {}

    private final Problem problem;
    private final Hypothesis first;
    private final Paths paths;
    private final List<Scored> seen = new ArrayList<>();
    private Scored best;
    private long effort;

    Search(Problem problem) {
        this.problem = problem;
        first = FirstGuess.of(problem);
        paths = new Paths(problem, first);
        best = settled(first);
    }

    /** Goes downhill from the first guess, and then, while effort is left, from other places for the last switch. */
    Hypothesis run() {
        descend();
        for (Hypothesis start : Neighbours.ofRestarts(first, problem)) {
            Scored before = best;
            if (effort < EFFORT / 2) {
                best = settled(start);
                descend();
                best = best.loss() < before.loss() - LEAST_GAIN ? best : before;
            }
        }
        // Costs that stood in for structure found later can be caught in a hollow of their own.
        Scored afresh = settled(Neighbours.withFreshTimes(best.hypothesis(), first));
        best = afresh.loss() < best.loss() ? afresh : best;
        return best.hypothesis();
    }

    /** Protocols and packets explain what they can before any bandwidth is allowed to vary with size. */
    private void descend() {
        paths.checkAt(best.hypothesis());
        long spent = effort;
        for (boolean bands : new boolean[] {false, true}) {
            int round = 0;
            while (round++ < MOST_ROUNDS
                    && Double.isFinite(best.loss())
                    && effort - spent < (bands ? EFFORT : EFFORT / 2)
                    && improve(bands)) {
                paths.checkAt(best.hypothesis());
            }
        }
    }

    /** The other hypotheses on the way that explain the samples nearly as well. */
    List<Hypothesis> rivals() {
        return seen.stream()
                .filter(other -> other.loss() < best.loss() + NEARLY_AS_GOOD)
                .map(Scored::hypothesis)
                .toList();
    }

    /** The least-squares problem at the best hypothesis so far. */
    Residuals residuals() {
        paths.checkAt(best.hypothesis());
        return residuals(best.hypothesis()).orElseThrow();
    }

    private boolean improve(boolean bands) {
        boolean improved = false;
        if (bands) {
            for (int index = 0; index < best.hypothesis().unknowns().size(); index++) {
                improved |= takeBest(Neighbours.ofBands(
                        best.hypothesis(),
                        index,
                        problem.edges(best.hypothesis().unknowns().get(index))));
            }
        }
        improved |= takeBest(Neighbours.ofPackets(best.hypothesis(), problem.packetChoices()));
        for (int switches = 0; switches < problem.allSwitches().size(); switches++) {
            improved |= takeBest(Neighbours.ofSwitches(
                    best.hypothesis(),
                    switches,
                    problem.allSwitches().get(switches).tiers().size()));
        }
        return improved;
    }

    private boolean takeBest(List<Hypothesis> moves) {
        List<Scored> trials = new ArrayList<>();
        for (Hypothesis move : shortlist(moves)) {
            effort += problem.samples().size();
            fitted(move, TRIAL_STEPS).ifPresent(trials::add);
        }
        Scored before = best;
        trials.sort(Comparator.comparingDouble(Scored::loss));
        for (Scored trial : trials.subList(0, Math.min(FINALISTS, trials.size()))) {
            Scored full = fitted(trial.hypothesis(), FULL_STEPS).orElse(trial);
            if (full.loss() < best.loss() - LEAST_GAIN) {
                Scored checked = settled(full.hypothesis());
                best = checked.loss() < best.loss() - LEAST_GAIN ? checked : best;
                paths.checkAt(best.hypothesis());
            }
        }
        return best.loss() < before.loss();
    }

    /** With many samples the costs are firmly held, so a move can be judged before they are fitted anew. */
    private List<Hypothesis> shortlist(List<Hypothesis> moves) {
        int most = Math.max(FINALISTS, EFFORT_PER_MOVE / problem.samples().size());
        if (moves.size() <= most) {
            return moves;
        }
        return moves.stream()
                .flatMap(move ->
                        residuals(move).map(at -> new Scored(move, at.loss() + Complexity.of(move, problem))).stream())
                .sorted(Comparator.comparingDouble(Scored::loss))
                .limit(most)
                .map(Scored::hypothesis)
                .toList();
    }

    /** Fits the costs, asks the cost model whether it agrees, and goes on until it does. The loss is the model's own. */
    private Scored settled(Hypothesis start) {
        Scored kept = new Scored(start, Double.POSITIVE_INFINITY);
        Scored next = kept;
        for (int check = 0; check < MOST_CHECKS; check++) {
            Hypothesis at = next.hypothesis();
            paths.checkAt(at);
            double loss =
                    residuals(at).map(Residuals::loss).orElse(Double.POSITIVE_INFINITY) + Complexity.of(at, problem);
            kept = loss < kept.loss() ? new Scored(at, loss) : kept;
            next = fitted(at, FULL_STEPS).orElse(kept);
            if (next.loss() > kept.loss() - LEAST_GAIN / 10) {
                break;
            }
        }
        seen.add(kept);
        return kept;
    }

    private Optional<Scored> fitted(Hypothesis start, int steps) {
        return residuals(start).map(residuals -> {
            Pair<Hypothesis, Double> optimum = residuals.minimised(steps);
            return new Scored(optimum.getFirst(), optimum.getSecond() + Complexity.of(start, problem));
        });
    }

    /** Empty if some protocol of the hypothesis cannot carry its sample. */
    private Optional<Residuals> residuals(Hypothesis hypothesis) {
        List<List<Path>> bySample = paths.of(sample -> problem.tier(sample, hypothesis), hypothesis.packets());
        return bySample.isEmpty()
                ? Optional.empty()
                : Optional.of(new Residuals(hypothesis, problem.samples(), bySample));
    }
}
