package org.wireplan.cli.command;

import java.util.stream.Collectors;
import org.wireplan.cli.output.Cell;
import org.wireplan.collective.Variant;
import org.wireplan.explain.DecisiveEstimate;
import org.wireplan.explain.Doubt;
import org.wireplan.explain.Sensitivity;
import org.wireplan.plan.Candidate;
import org.wireplan.profile.Key;
import org.wireplan.units.Sizes;

/** Sentences that read the same on the page and in a terminal. */
public final class Phrases {
    private static final int MOST_KEYS_NAMED = 3;

    private Phrases() {}

    /** A protocol, or an algorithm with its segments, as in {@code pipeline/64KiB}. */
    public static String name(Candidate candidate) {
        long segment = candidate.variant().map(Variant::segmentBytes).orElse(0L);
        return candidate.protocol()
                + (segment == 0 ? "" : "/" + Sizes.format(segment).replace(" ", ""));
    }

    public static String hangsOn(DecisiveEstimate estimate) {
        Sensitivity.Flip flip = estimate.flip();
        return "The choice is sensitive to an estimate: with " + estimate.key() + " " + change(flip.factor()) + ", "
                + "it is " + flip.to() + ".";
    }

    public static String tooClose(Doubt doubt) {
        return "Too close to call: the estimates of "
                + doubt.keys().stream().limit(MOST_KEYS_NAMED).map(Key::path).collect(Collectors.joining(", "))
                + " could reverse it.";
    }

    /** A profile's value without the brackets of its YAML, as in {@code 8 GB/s to 4 KiB, then 12 GB/s}. */
    public static String value(String yaml) {
        return yaml.replaceAll("\\{up_to: ([^,]*), value: ([^}]*)}", "$2 to $1")
                .replaceAll("\\{value: ([^}]*)}", "then $1")
                .replaceAll("^\\[(.*)]$", "$1");
    }

    /** 1.2 reads {@code 20% higher}, and 0.25 reads {@code 4.00x lower}. */
    public static String change(double factor) {
        double times = Math.max(factor, 1 / factor);
        return (times < 2 ? Cell.percent(Math.abs(factor - 1)) : Cell.ratio(times))
                + (factor > 1 ? " higher" : " lower");
    }
}
