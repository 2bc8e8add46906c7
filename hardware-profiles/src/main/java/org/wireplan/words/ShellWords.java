package org.wireplan.words;

import java.util.List;
import java.util.stream.Collectors;

/** Words as a POSIX shell reads them back. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String line(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }

    /** {@code NAME=VALUE}, with the value quoted. */
    public static String assignment(String name, String value) {
        return name + "=" + quote(value);
    }
}
