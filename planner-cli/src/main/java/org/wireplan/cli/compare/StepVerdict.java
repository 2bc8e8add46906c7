package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.cli.output.Cell;
import org.wireplan.explain.NetworkShare;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.explain.Standing;
import org.wireplan.units.Times;

/** The first lines about a workload on some machines: the time, the network's share of it, and how sure the ranking is. */
record StepVerdict(String workload, List<Sides.Side> sides, List<Standing> ranking, Optional<NetworkShare> share) {
    static StepVerdict of(String workload, Question question, List<Sides.Side> sides) {
        List<Standing> ranking =
                Standing.rank(question, sides.stream().map(Sides.Side::document).toList());
        return new StepVerdict(
                workload,
                sides,
                ranking,
                NetworkShare.of(question, sides.get(ranking.get(0).machine()).document()));
    }

    String headline() {
        if (share.isEmpty()) {
            return "None of these machines can run " + workload + ".";
        }
        String time = Times.format(ranking.get(0).timeNanos()) + " per step";
        return workload + ": " + label(0)
                + (sides.size() == 1
                        ? " takes " + time
                        : " is fastest, at " + time
                                + (ranking.get(1).tooCloseToCall() ? ", but it is too close to call" : ""));
    }

    boolean rankingHolds() {
        return ranking.stream().noneMatch(Standing::tooCloseToCall);
    }

    List<String> sentences() {
        List<String> lines = new ArrayList<>();
        share.ifPresent(found -> lines.add("The network can change " + Cell.percent(found.fraction())
                + " of that: with an ideal one, a step would take " + Times.format(found.idealNanos()) + "."));
        if (share.isPresent() && sides.size() > 1) {
            String within = "with each estimated value right within a factor of " + Sensitivity.ESTIMATE_FACTOR;
            lines.add(
                    rankingHolds()
                            ? "The ranking holds " + within + "."
                            : "The ranking is not sure: " + within + ", "
                                    + IntStream.range(1, ranking.size())
                                            .filter(place -> ranking.get(place).tooCloseToCall())
                                            .mapToObj(place -> label(place) + " could beat " + label(place - 1))
                                            .collect(Collectors.joining(", and "))
                                    + ".");
        }
        return lines;
    }

    private String label(int place) {
        return sides.get(ranking.get(place).machine()).label();
    }
}
