package org.wireplan.knob;

import java.util.List;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

/**
 * A name and a value as a user wrote them, not yet checked against any library.
 *
 * @param place where it was written: a flag, or a file and line; it leads any error, and may be empty
 * @param fromFile a file may also hold variables that have nothing to do with the library
 */
public record KnobSetting(String name, String value, String place, boolean fromFile) {

    /** Reads {@code NAME=VALUE}, or a compiler's {@code -DNAME=VALUE}, as written at {@code place}. */
    public static KnobSetting parse(String text, String place) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new InputException((place.isEmpty() ? "" : place + ": ") + "\"" + text + "\" is not NAME=VALUE.");
        }
        String name = text.substring(0, equals).strip().replaceFirst("^-D", "");
        return new KnobSetting(name, text.substring(equals + 1).strip(), place, false);
    }

    /** The libraries' variables that one line of a log sets, in order. Those that only make a library talk are left out. */
    public static Map<String, String> shownIn(String line) {
        return ShownVariables.in(line);
    }

    /** Reads a file of such lines, or of {@code export NAME=VALUE}. Nothing is expanded or run. */
    public static List<KnobSetting> read(TextFile file) {
        return KnobFile.read(file);
    }
}
