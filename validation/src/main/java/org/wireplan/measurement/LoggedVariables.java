package org.wireplan.measurement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.knob.KnobSetting;

/**
 * Follows a log's variables from table to table. One that is exported or listed holds until it is unset. One in a
 * command or a heading holds until the next command, or the next heading that names others or the defaults.
 */
final class LoggedVariables {
    private static final Pattern COMMAND =
            Pattern.compile("\\b(?:mpirun|mpiexec|orterun|prterun|srun|aprun|ucx_perftest)\\b|^[$+].*\\b(?:osu_|IMB-)");
    private static final Pattern LASTING =
            Pattern.compile("(?:[$+]+\\h*+)?(?:export\\h|declare -x\\h|(?:PE \\d++:\\h*+)?[A-Z]\\w++\\h*+=)");
    private static final Pattern UNSET = Pattern.compile("(?:[$+]+\\h*+)?unset\\h++(.*)");
    private static final Pattern DEFAULTS =
            Pattern.compile("(?i)(?:[#=*-]|(?:run|with)\\b).{0,40}\\b(?:defaults?|baseline)\\b.{0,20}");

    private final Map<String, String> lasting = new HashMap<>();
    private final Map<String, String> heading = new HashMap<>();
    private final Map<String, String> command = new HashMap<>();
    private boolean headingIsUsed;
    private int next;

    /** Those in force at a line. It is asked for ever later lines. */
    Map<String, String> at(Log log, int index) {
        for (; next < index; next++) {
            if (!log.isUsed(next)) {
                take(log.line(next));
            }
        }
        headingIsUsed = true;
        Map<String, String> all = KnobSetting.shownIn(log.options().benchmark());
        Stream.of(lasting, heading, command).forEach(all::putAll);
        return all;
    }

    private void take(String line) {
        Map<String, String> shown =
                line.indexOf('=') < 0 && !line.contains(" -") ? Map.of() : KnobSetting.shownIn(line);
        Matcher unset = UNSET.matcher(line);
        if (unset.matches()) {
            lasting.keySet().removeAll(List.of(unset.group(1).split("\\h++")));
        } else if (COMMAND.matcher(line).find()) {
            command.clear();
            command.putAll(shown);
        } else if (LASTING.matcher(line).lookingAt()) {
            lasting.putAll(shown);
        } else if (!shown.isEmpty() || DEFAULTS.matcher(line).matches()) {
            if (headingIsUsed) {
                heading.clear();
                headingIsUsed = false;
            }
            heading.putAll(shown);
        }
    }
}
