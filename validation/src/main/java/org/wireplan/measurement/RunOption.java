package org.wireplan.measurement;

import java.util.List;
import java.util.regex.Pattern;

/** An option of a benchmark that changes what it measures, as its command or its banner shows it. */
record RunOption(Pattern trace, String effect, boolean rulesOut) {
    /** The curve is still what it seems, but the user should know. {@code effect} is a sentence. */
    static RunOption noted(String trace, String effect) {
        return new RunOption(Pattern.compile(trace), effect, false);
    }

    /** The curve is not one of Wireplan's experiments. {@code effect} is the reason for leaving it out. */
    static RunOption ruledOut(String trace, String effect) {
        return new RunOption(Pattern.compile(trace), effect, true);
    }

    /** Notes the options that a text shows. If one rules the table out, it is declined, and the answer is false. */
    static boolean allow(List<RunOption> options, String text, Section section) {
        for (RunOption option : options) {
            if (option.trace.matcher(text).find()) {
                if (option.rulesOut) {
                    section.decline(option.effect);
                    return false;
                }
                section.note(option.effect);
            }
        }
        return true;
    }
}
