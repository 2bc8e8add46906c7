package org.wireplan.input.table;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One column of a table.
 *
 * @param index counted from 0
 * @param name as written
 * @param words the name in lower case, with one blank between its words and no punctuation
 */
public record Column(int index, String name, String words) {
    /** A longer name is a sentence, and names nothing. */
    private static final int LONGEST_NAME = 100;

    private static final Pattern HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z][a-z])");
    private static final Pattern GAP = Pattern.compile("[\\p{Punct}\\s\\h]+");

    public static Column of(int index, String name) {
        return name.length() > LONGEST_NAME
                ? new Column(index, name.substring(0, LONGEST_NAME), "")
                : new Column(index, name, words(name));
    }

    public static String words(String text) {
        String lower = HUMP.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT);
        return GAP.matcher(lower.replace('\u00b5', 'u').replace('\u03bc', 'u'))
                .replaceAll(" ")
                .strip();
    }

    @Override
    public String toString() {
        return "\"" + name + "\"";
    }
}
