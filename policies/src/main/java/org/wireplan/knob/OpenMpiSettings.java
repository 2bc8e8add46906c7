package org.wireplan.knob;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

/** The settings on a line that starts an MPI job, and those in the output of {@code ompi_info --all --parsable}. */
final class OpenMpiSettings {
    private static final String PREFIX = "OMPI_MCA_";
    private static final Pattern LAUNCHER = Pattern.compile("(?:\\S*/)?(?:mpirun|mpiexec|orterun)(?:\\.\\w+)?\\h.*");
    private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]|'[^']*+'|\"[^\"]*+\")++");
    private static final Pattern PARAMETER = Pattern.compile("mca:\\w++:\\w++:param:(\\w++):(\\w++):(.*)");

    private OpenMpiSettings() {}

    static boolean isLaunch(String line) {
        return LAUNCHER.matcher(line).matches();
    }

    /** Those of {@code --mca}, {@code -x} and {@code -genv}. */
    static List<KnobSetting> ofLaunch(String line, String place) {
        List<String> words = WORD.matcher(line)
                .results()
                .map(word -> KnobFile.unquoted(word.group()))
                .takeWhile(word -> !word.startsWith("#"))
                .toList();
        List<KnobSetting> settings = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String flag = words.get(i).replaceFirst("^--", "-");
            boolean mca = flag.matches("-g?mca");
            if (!mca && !flag.matches("-x|-g?env")) {
                continue;
            }
            boolean joined = !mca
                    && i + 1 < words.size()
                    && (flag.equals("-x") || words.get(i + 1).contains("="));
            if (i + (joined ? 1 : 2) >= words.size()) {
                throw new InputException(place + ": " + words.get(i) + " needs a name and a value.");
            }
            String[] pair = joined ? words.get(i + 1).split("=", 2) : new String[] {words.get(i + 1), words.get(i + 2)};
            // With no value, -x passes on what the environment has.
            if (pair.length == 2) {
                settings.add(new KnobSetting((mca ? PREFIX : "") + pair[0], pair[1], place, true));
            }
        }
        return settings;
    }

    static boolean isListing(TextFile file) {
        return file.lines().stream()
                .anyMatch(line -> PARAMETER.matcher(line.strip()).matches());
    }

    /** Every value of a listing, but those that are empty or that it says are the default. */
    static List<KnobSetting> ofListing(TextFile file) {
        Map<String, KnobSetting> settings = new LinkedHashMap<>();
        List<String> lines = file.lines();
        for (int index = 0; index < lines.size(); index++) {
            Matcher parameter = PARAMETER.matcher(lines.get(index).strip());
            if (!parameter.matches()) {
                continue;
            }
            String value = KnobFile.unquoted(parameter.group(3));
            if (parameter.group(2).equals("value") && !value.isEmpty()) {
                settings.put(
                        parameter.group(1),
                        new KnobSetting(PREFIX + parameter.group(1), value, file.name() + ":" + (index + 1), true));
            } else if (parameter.group(2).equals("source") && value.equals("default")) {
                settings.remove(parameter.group(1));
            }
        }
        return List.copyOf(settings.values());
    }

    /** The settings, with the variables of {@code mca_base_env_list} in its place. */
    static List<KnobSetting> withEnvironment(List<KnobSetting> settings) {
        return settings.stream()
                .flatMap(setting -> setting.name().endsWith("mca_base_env_list")
                        ? Stream.of(setting.value().split(";"))
                                .map(each -> each.split("=", 2))
                                .filter(pair -> pair.length == 2)
                                .map(pair -> new KnobSetting(pair[0].strip(), pair[1].strip(), setting.place(), true))
                        : Stream.of(setting))
                .toList();
    }
}
