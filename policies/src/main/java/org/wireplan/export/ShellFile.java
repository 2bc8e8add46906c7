package org.wireplan.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.wireplan.advice.Verdicts;
import org.wireplan.audit.Audit;
import org.wireplan.audit.KnobChange;
import org.wireplan.audit.KnobSearch;
import org.wireplan.audit.Regret;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.policy.Library;
import org.wireplan.policy.openmpi.OpenMpiKnobs;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.words.ShellWords;

/** Settings as a file that a shell can source, and that is read back as a knob file. */
public final class ShellFile {
    private ShellFile() {}

    /** Whether a library has rules, and variables that they read. */
    public static boolean canSet(Library library) {
        return library.hasRules() && library.knobs().stream().anyMatch(knob -> knob.kind() == Knob.Kind.VARIABLE);
    }

    /** Comments, and then variables. */
    public static String of(List<String> comments, Map<String, String> variables) {
        List<String> lines = new ArrayList<>();
        comments.forEach(text -> lines.add(comment(text)));
        variables.forEach((name, value) -> lines.add(export(name, value)));
        return String.join("\n", lines) + "\n";
    }

    /** The knobs that a search found. It holds the knobs that the search started from too. */
    public static String of(KnobSearch search, String profileName) {
        return of(search, profileName, ShellFile::export);
    }

    /** The same as an {@code mca-params.conf}. UCX's and libfabric's variables go in its list for the ranks' environment. */
    public static String asMcaParameters(KnobSearch search, String profileName) {

        List<String> others = new ArrayList<>();
        String text = of(search, profileName, (name, value) -> {
            if (name.startsWith(OpenMpiKnobs.PREFIX)) {
                return name.substring(OpenMpiKnobs.PREFIX.length()) + " = " + value;
            }
            if (value.contains(";")) {
                throw new InputException(
                        name + ": Open MPI would cut its value at the semicolon. Write a file for a shell.");
            }
            others.add(name + "=" + value);
            return "# " + name + " is in mca_base_env_list.";
        });
        return others.isEmpty() ? text : text + "\nmca_base_env_list = " + String.join(";", others) + "\n";
    }

    private static String of(KnobSearch search, String profileName, BinaryOperator<String> variable) {
        List<String> lines = new ArrayList<>();
        lines.add("# Settings for " + search.tuned().library() + " on the profile " + Comment.safe(profileName)
                + ", by wireplan export.");
        search.premises().forEach(premise -> lines.add(comment(premise)));
        lines.add("# Slowdown is the time over that of the fastest protocol, minus one: predicted, not measured.");
        lines.add("# Over " + search.before().size() + (search.before().size() == 1 ? " operation:" : " operations:"));
        lines.add("#   before: " + describe(search.regretBefore()));
        lines.addAll(search.changes().isEmpty() ? withoutGain(search) : gain(search));
        Verdicts.slower(search.recommendation()).forEach(text -> lines.add(comment(text)));
        Verdicts.leftOut(search.recommendation()).ifPresent(text -> lines.add(comment(text)));
        Map<String, String> settings = search.tuned().settings();
        for (Knob<?> knob : search.tuned().library().knobs()) {
            String value = settings.get(knob.name());
            if (value != null) {
                lines.addAll(assignment(knob, value, variable));
            }
        }
        search.hints().ifPresent(hints -> lines.addAll(advice(hints)));
        return String.join("\n", lines) + "\n";
    }

    /** They stand as comments, since no variable can give them. */
    private static List<String> advice(KnobSearch.Hints hints) {
        List<String> lines = new ArrayList<>(List.of(
                "",
                "# Window hints would give: " + describe(hints.regret()) + ".",
                "# Each is a promise that only the program's author can make, when the window is created."));
        for (KnobChange hint : hints.changes()) {
            lines.addAll(List.of(
                    "#   " + hint.infoCall(),
                    "#     It promises: " + hint.knob().promise() + "."));
        }
        return lines;
    }

    private static List<String> withoutGain(KnobSearch search) {
        if (search.hints().isPresent()) {
            return List.of("# No variable lowers the slowdown, but the hints below do.");
        }
        if (search.recommendation().leftOut().isPresent()) {
            return List.of("# Keep " + (search.tuned().settings().isEmpty() ? "the defaults" : "these settings")
                    + ": no setting gains more than the profile's error without a loss elsewhere.");
        }
        if (search.regretBefore().mean() >= Audit.LEAST_REGRET) {
            return List.of("# No setting lowers the slowdown for certain. wireplan audit shows where it arises.");
        }
        String start = search.tuned().settings().isEmpty() ? "The defaults" : "These settings";
        return List.of("# " + start + " are already best: no setting lowers the slowdown.");
    }

    private static List<String> gain(KnobSearch search) {
        String after = "#   after:  " + describe(search.regretAfter());
        String slower =
                String.format(Locale.ROOT, "# Some operations get slower, by up to %.2fx.", search.worstSlowdown());
        return search.worstSlowdown() >= 1.005 ? List.of(after, slower) : List.of(after);
    }

    /** The knobs that the search started from are written too: the promised regret depends on them. */
    private static List<String> assignment(Knob<?> knob, String value, BinaryOperator<String> variable) {
        if (knob.kind() == Knob.Kind.VARIABLE) {
            return List.of(
                    "",
                    "# " + knob.effect()
                            + (knob.defaultValue().isEmpty() ? "" : "; the default is " + knob.defaultValue()),
                    variable.apply(knob.name(), value));
        }
        if (knob.kind() == Knob.Kind.BUILD && knob.name().equals(knob.name().toUpperCase(Locale.ROOT))) {
            return List.of(
                    "",
                    "# " + knob.effect() + "; the default is " + knob.defaultValue()
                            + ". Build the library again with it.",
                    "export CPPFLAGS=\"-D" + knob.name() + "=" + number(value) + " ${CPPFLAGS:-}\"");
        }
        return List.of("", "# Assumed: " + knob.name() + "=" + Comment.safe(value));
    }

    /** A line break would end the comment and start a command. */
    private static String comment(String text) {
        return "# " + text.replaceAll("\\p{Cntrl}", " ");
    }

    private static String export(String name, String value) {
        if (value.chars().anyMatch(Character::isISOControl)) {
            throw new InputException(name + ": the value holds a control character.");
        }
        return "export " + ShellWords.assignment(name, value);
    }

    /** A yes or a no becomes 1 or 0, and a number loses the leading zeros that would make it octal in C. */
    private static long number(String value) {
        if (value.matches("[-+]?\\d+")) {
            return Long.parseLong(value);
        }
        return Syntax.flag(value) ? 1 : 0;
    }

    private static String describe(Regret regret) {
        return String.format(
                Locale.ROOT, "mean slowdown %.1f%%, worst %.1f%%", 100 * regret.mean(), 100 * regret.max());
    }
}
