package org.wireplan.agreement;

import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.wireplan.profile.Goal;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Spread;
import org.wireplan.validate.Trial;

/** The figures of docs/accuracy.md. */
final class Errors {
    private Errors() {}

    static Spread of(List<Trial> trials) {
        return Spread.of(trials.stream().mapToDouble(Trial::error));
    }

    static long misses(List<Trial> trials) {
        return trials.stream()
                .filter(trial -> trial.error() > Limits.STANDARD.maxError())
                .count();
    }

    static void report(List<Trial> trials) {
        trials.stream()
                .collect(Collectors.groupingBy(Errors::kind, TreeMap::new, Collectors.toList()))
                .forEach((kind, some) -> {
                    Spread error = of(some);
                    System.out.printf(
                            Locale.ROOT,
                            "%s: %d executions, median %.4f, 95th percentile %.4f, worst %.3f, %d over 10%%%n",
                            kind,
                            some.size(),
                            error.median(),
                            error.p95(),
                            error.max(),
                            misses(some));
                });
    }

    static boolean isStream(Trial trial) {
        return trial.operation().goal() == Goal.THROUGHPUT;
    }

    private static String kind(Trial trial) {
        return isStream(trial) ? "streams, " + trial.method() : "one operation";
    }
}
