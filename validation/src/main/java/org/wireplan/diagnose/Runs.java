package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.wireplan.diagnose.Diagnosis.Finding;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Environment;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.Repeats;
import org.wireplan.profile.Goal;

/**
 * The curves of one stack, by their settings. The run with the fewest variables is the baseline.
 *
 * @param ambiguous whether curves that show no variables disagree, so that none can stand for the defaults
 * @param all for each run's variables beyond the baseline's, its curves by what they timed
 */
record Runs(
        SortedMap<String, String> baseline, Map<Map<String, String>, Map<Experiment, Finding>> all, boolean ambiguous) {
    /** A run that lacks one of another's variables is of another stack. */
    static List<Runs> among(List<Finding> findings) {
        Map<SortedMap<String, String>, List<Finding>> stacks = new LinkedHashMap<>();
        findings.stream()
                .filter(finding -> finding.curve().experiment().activity() == Experiment.Activity.OPERATION
                        && !finding.curve().times().isEmpty())
                .sorted(Comparator.comparingInt(
                        finding -> finding.curve().environment().variables().size()))
                .forEach(finding -> {
                    SortedMap<String, String> own =
                            finding.curve().environment().variables();
                    stacks.computeIfAbsent(
                                    stacks.keySet().stream()
                                            .filter(first -> own.keySet().containsAll(first.keySet()))
                                            .findFirst()
                                            .orElse(own),
                                    first -> new ArrayList<>())
                            .add(finding);
                });
        return stacks.entrySet().stream()
                .map(stack -> of(stack.getKey(), stack.getValue()))
                .toList();
    }

    private static Runs of(SortedMap<String, String> baseline, List<Finding> findings) {
        Map<Map<String, String>, Map<Experiment, Finding>> all = new LinkedHashMap<>();
        boolean ambiguous = false;
        for (Finding finding : findings) {
            Experiment timed = finding.curve().experiment().in(Environment.UNKNOWN);
            Map<Experiment, Finding> run = all.computeIfAbsent(
                    finding.curve().environment().beyond(baseline), settings -> new LinkedHashMap<>());
            Finding first = run.getOrDefault(timed, finding);
            Curve standard = all.getOrDefault(Map.of(), Map.of())
                    .getOrDefault(timed, first)
                    .curve();
            // Of repeats that ran at different speeds, the one nearest to the baseline's compares best.
            ToDoubleFunction<Finding> distance = each -> Math.abs(Math.log(Repeats.offset(standard, each.curve())));
            run.put(timed, distance.applyAsDouble(finding) < distance.applyAsDouble(first) ? finding : first);
            ambiguous |= finding.curve().environment().variables().isEmpty()
                    && !Repeats.agree(first.curve(), finding.curve());
        }
        return new Runs(baseline, all, ambiguous);
    }

    Map<Experiment, Finding> under(Map<String, String> settings) {
        return all.getOrDefault(settings, Map.of());
    }

    Map<Experiment, Finding> defaults() {
        return under(Map.of());
    }

    /** The baseline's variables, and these. */
    Map<String, String> with(Map<String, String> settings) {
        Map<String, String> variables = new TreeMap<>(baseline);
        variables.putAll(settings);
        return variables;
    }

    /** What the baseline timed, each also for the other goal. */
    List<Experiment> judged() {
        return defaults().keySet().stream()
                .flatMap(timed -> {
                    boolean stream = timed.goal() == Goal.THROUGHPUT;
                    boolean hasOther = defaults().keySet().stream()
                            .anyMatch(other -> other.op() == timed.op()
                                    && other.onGpu() == timed.onGpu()
                                    && (other.goal() == Goal.THROUGHPUT) != stream);
                    return hasOther
                            ? Stream.of(timed)
                            : Stream.of(timed, timed.withGoal(stream ? Goal.LATENCY : Goal.THROUGHPUT));
                })
                .distinct()
                .toList();
    }

    /** A curve of the baseline, which stands for the stack. */
    Observation sample() {
        return defaults().values().iterator().next().observation();
    }
}
