package org.wireplan.policy.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;

/** The forms of value that the libraries have in common. */
public final class Syntax {
    private static final List<String> YES = List.of("1", "y", "yes", "true", "on");
    private static final List<String> NO = List.of("0", "n", "no", "false", "off");

    private Syntax() {}

    public static Boolean flag(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (!YES.contains(word) && !NO.contains(word)) {
            throw new InputException("\"" + text + "\" is not a yes or a no. Write 1 or 0.");
        }
        return YES.contains(word);
    }

    /** Decimal digits with no unit, which is all that MPICH and a C compiler read. */
    public static Function<String, Long> integer(long least, long most) {
        return text -> {
            if (!text.matches("[-+]?\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
                throw new InputException("\"" + text + "\" is not a whole number from " + least + " to " + most
                        + ", in digits and with no unit.");
            }
            return Long.parseLong(text);
        };
    }

    public static Function<String, String> oneOf(String... words) {
        List<String> known = List.of(words);
        return text -> {
            String word = text.toLowerCase(Locale.ROOT);
            if (!known.contains(word)) {
                throw new InputException(
                        "\"" + text + "\" is not one of " + String.join(", ", known) + "." + Nearest.hint(word, known));
            }
            return word;
        };
    }

    /** Words with commas between them. */
    public static Function<String, List<String>> listOf(String... words) {
        Function<String, String> word = oneOf(words);
        return text -> items(text).stream().map(word).toList();
    }

    public static List<String> items(String text) {
        return List.of(text.strip().split("\\s*,\\s*", -1));
    }

    /** Thresholds to try: each power of two in the range, and the size half way to the next. */
    public static List<String> sizesToTry(long least, long most, String... others) {
        List<String> values = new ArrayList<>(List.of(others));
        for (long size = least; size <= most; size *= 2) {
            values.add(Long.toString(size));
            if (size > 1 && size * 3 / 2 <= most) {
                values.add(Long.toString(size * 3 / 2));
            }
        }
        return values;
    }
}
