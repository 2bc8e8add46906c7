package org.wireplan.knob;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;

/** Finds libraries' variables among whatever else a line of a job's output holds. */
final class ShownVariables {
    private static final String NAME = "(?:UCX|OMPI_MCA|MPIR_CVAR|MPICH|FI|I_MPI|PSM[23]?|GASNET)_\\w++";
    private static final Pattern ASSIGNMENT = Pattern.compile("(?<![\\w$])(" + NAME
            + "|(?:pml|btl|mtl|smsc)(?:_\\w++)?)(?:=|\\h++=\\h++)('[^']*+'|\"[^\"]*+\"|[^\\s'\")]*+)");
    private static final Pattern LAUNCH = Pattern.compile("\\b(?:mpirun|mpiexec|orterun)(?:\\.\\w+)?\\h.*");
    private static final Pattern COMPLAINT = Pattern.compile("\\b(?:WARN|ERROR|Warning|warning)");
    private static final Pattern IDLE = Pattern.compile(
            "(?i).*_(?:log|debug|verbose|info|display|warn|stats|version|root|home|dir|path|prefix|cc|cxx|fc|bistro|orte|ess|pmix)(?:_.*)?");

    private ShownVariables() {}

    static Map<String, String> in(String line) {
        Map<String, String> found = new LinkedHashMap<>();
        if (COMPLAINT.matcher(line).find()) {
            return found;
        }
        ASSIGNMENT
                .matcher(line)
                .results()
                .forEach(match -> found.put(
                        Character.isLowerCase(match.group(1).charAt(0)) ? "OMPI_MCA_" + match.group(1) : match.group(1),
                        KnobFile.unquoted(match.group(2)).replaceFirst("[,;]$", "")));
        Matcher launch = LAUNCH.matcher(line);
        if (launch.find()) {
            try {
                OpenMpiSettings.ofLaunch(launch.group(), "")
                        .forEach(setting -> found.put(setting.name(), setting.value()));
            } catch (InputException cutShort) {
                // A launcher with half a flag started nothing.
            }
        }
        found.entrySet()
                .removeIf(entry -> !entry.getKey().matches(NAME)
                        || IDLE.matcher(entry.getKey()).matches()
                        || !entry.getValue().matches("[^$`\\p{Cntrl}]++"));
        return found;
    }
}
