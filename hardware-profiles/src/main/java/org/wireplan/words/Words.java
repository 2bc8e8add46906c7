package org.wireplan.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.wireplan.input.InputException;

/** Enum constants as users write them: {@code FETCH_ATOMIC} is {@code fetch-atomic}. */
public final class Words {
    private Words() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> all(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Words::of).toList();
    }

    /** Reads a constant or an alias in any letter case; {@code what} is its kind, as in "a datatype". */
    public static <E extends Enum<E>> E parse(String text, String what, Class<E> type, Map<String, E> aliases) {
        String word = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        for (E constant : type.getEnumConstants()) {
            if (of(constant).equals(word)) {
                return constant;
            }
        }
        E alias = aliases.get(word);
        if (alias != null) {
            return alias;
        }
        throw new InputException("\"" + text + "\" is not " + what + "." + Nearest.hint(word, all(type))
                + " Expected one of: " + String.join(", ", all(type)) + ".");
    }

    /** Reads a yes or a no, as YAML writes them. */
    public static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new InputException("\"" + text + "\" is not true or false.");
        };
    }
}
