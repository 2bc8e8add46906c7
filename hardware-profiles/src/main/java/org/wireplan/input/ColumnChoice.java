package org.wireplan.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The columns of a table that a user has named, where their names do not say what they hold.
 *
 * @param names for a meaning such as {@code size}, the columns' names or their numbers from 1
 * @param lead what a user writes before {@code MEANING=NAME}, for messages
 */
public record ColumnChoice(Map<String, List<String>> names, String lead) {
    public static final ColumnChoice NONE = new ColumnChoice(Map.of(), "--column ");

    public ColumnChoice {
        names = Map.copyOf(names);
    }

    /** Reads texts such as {@code size=msg_size}, each of which must start with one of {@code meanings}. */
    public static ColumnChoice parse(List<String> assignments, List<String> meanings, String lead) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            String meaning = parts[0].strip().toLowerCase(Locale.ROOT);
            if (parts.length < 2 || parts[1].isBlank() || !meanings.contains(meaning)) {
                throw new InputException(
                        "\"" + assignment + "\" does not choose a column. Expected MEANING=NAME, with one" + " of "
                                + String.join(", ", meanings) + " as the meaning.");
            }
            names.computeIfAbsent(meaning, first -> new ArrayList<>()).add(parts[1].strip());
        }
        return new ColumnChoice(names, lead);
    }

    public List<String> of(String meaning) {
        return names.getOrDefault(meaning, List.of());
    }

    /** The sentence that tells a user how to choose. */
    public String advice(String meaning) {
        return "Choose with " + lead + meaning + "=NAME.";
    }
}
