package org.wireplan.knob;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

/**
 * Reads settings from lines such as {@code NAME=VALUE} and {@code export NAME="VALUE" # why}, and compiler definitions
 * such as {@code -DNAME=VALUE}, alone or within {@code CPPFLAGS}. Nothing is expanded or run.
 */
final class KnobFile {
    private static final String VALUE = "((?:\\\\'|[^\\s;'\"]|'[^']*+'|\"[^\"]*+\")*+)";
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "\\G(?:export\\h++|declare\\h++-x\\h++)?(?:-D)?([A-Za-z_-][\\w-]*+)(?:\\h++=\\h*+|=)" + VALUE + "[\\h;]*+");

    /** A value with spaces and no quotes, as {@code env} and {@code ucx_info -c} print it. */
    private static final Pattern PRINTED = Pattern.compile("(\\w++)=([^'\"#=;]*+)");

    /** A line of an mca-params.conf, whose value runs to the line's end, and a provider as {@code env} prints it. */
    private static final Pattern TO_THE_END =
            Pattern.compile("(mca_base_env_list|FI_PROVIDER(?==\\w++;ofi_))\\h*+=\\h*+([^'\"#\\s]*+)");

    private static final Pattern QUOTED = Pattern.compile("\\\\(')|'([^']*)'|\"([^\"]*)\"");
    private static final Pattern DEFINITION = Pattern.compile("(?<!\\S)-D(\\w+)=(\\S+)");
    private static final int MOST_PROBLEMS = 10;

    private KnobFile() {}

    static List<KnobSetting> read(TextFile file) {
        if (OpenMpiSettings.isListing(file)) {
            return OpenMpiSettings.withEnvironment(OpenMpiSettings.ofListing(file));
        }
        List<KnobSetting> settings = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        List<String> lines = file.lines();
        for (int index = 0; index < lines.size() && problems.size() < MOST_PROBLEMS; index++) {
            String place = file.name() + ":" + (index + 1);
            StringBuilder line = new StringBuilder(lines.get(index).strip());
            while (line.toString().endsWith(" \\") && line.charAt(0) != '#' && index + 1 < lines.size()) {
                line.setLength(line.length() - 1);
                line.append(lines.get(++index).strip());
            }
            String rest = readLine(line.toString(), place, settings);
            if (OpenMpiSettings.isLaunch(rest)) {
                settings.addAll(OpenMpiSettings.ofLaunch(rest, place));
            } else if (!rest.isEmpty() && !rest.startsWith("#")) {
                problems.add(place + ": expected NAME=VALUE or export NAME=VALUE, with any quotes closed.");
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return OpenMpiSettings.withEnvironment(settings);
    }

    static String unquoted(String word) {
        return QUOTED.matcher(word).replaceAll("$1$2$3");
    }

    /** Adds the line's assignments, and returns what follows them. */
    private static String readLine(String line, String place, List<KnobSetting> settings) {
        Matcher printed = (TO_THE_END.matcher(line).matches() ? TO_THE_END : PRINTED).matcher(line);
        if (printed.matches()) {
            settings.add(new KnobSetting(printed.group(1), printed.group(2), place, true));
            return "";
        }
        Matcher assignment = ASSIGNMENT.matcher(line);
        int end = 0;
        while (assignment.find()) {
            String name = assignment.group(1);
            String value = unquoted(assignment.group(2));
            if (name.endsWith("CFLAGS") || name.endsWith("CPPFLAGS")) {
                DEFINITION
                        .matcher(value)
                        .results()
                        .forEach(found -> settings.add(new KnobSetting(found.group(1), found.group(2), place, true)));
            } else {
                settings.add(new KnobSetting(name, value.strip(), place, true));
            }
            end = assignment.end();
        }
        return line.substring(end);
    }
}
