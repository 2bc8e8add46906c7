package org.wireplan.input.table;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The unit in the name of a column of bytes. */
public final class ByteUnit {
    static final String WORD = "(?:[kmgt]i? ?|kilo|mega|giga|kibi|mebi|gibi)?bytes?|[kmgt]i?b";

    /** For the end of a pattern of names. */
    public static final String SUFFIX = "(?: in)?(?: ?(?:" + WORD + ")| [bkmg])?";

    private static final Pattern UNIT =
            Pattern.compile("(?:\\b|(?<=size|length|offset))(?:" + WORD + ")\\b|\\b[bkmg]$");
    private static final Pattern BRACKETS = Pattern.compile("[(\\[]([^)\\]]*)");

    /** Words that may stand where a unit would, and are none. */
    private static final Predicate<String> PLAIN = Pattern.compile(
                    "|in|of|per|the|each|an?|messages?|msgs?|calls?|blocks?|bins?|bucket|class|range|avg|average|mean|min|max"
                            + "|from|to|lo|hi|low|high|lower|upper|sen[dt]|recv|received|tx|rx|src|dst|source|origin|target"
                            + "|local|remote|hex|size|sizes|len|length|offset|stride|payload|start")
            .asMatchPredicate();

    private static final Pattern NOUN = Pattern.compile(
            "\\b\\w*(?:sizes?|len|length|payload|bytes?|offsets?|off|displ?\\w*|start|addr\\w*|stride|block|fragment)\\w*");
    private static final Predicate<String> OTHER = Pattern.compile(
                    "\\b(?:(?:elem\\w*+|packets?+)(?! (?:size|len|bytes))|words?|doubles?|floats?|ints?|[kmg]?bits?|pages?|items?|cells?|log\\d*)\\b")
            .asPredicate();

    private ByteUnit() {}

    /** As {@code Sizes} reads it, and "" for bytes. Empty if the name has a unit that is not understood. */
    static Optional<String> of(Column column) {
        String words = column.words();
        List<String> units =
                UNIT.matcher(words).results().map(MatchResult::group).toList();
        String afterNoun = NOUN.matcher(words)
                .results()
                .findFirst()
                .map(noun -> words.substring(noun.end()))
                .orElse("");
        boolean understood = !OTHER.test(words)
                && BRACKETS.matcher(column.name()).results().allMatch(in -> isPlain(Column.words(in.group(1))))
                && (!units.isEmpty() || isPlain(afterNoun));
        String unit =
                units.stream().filter(each -> !each.startsWith("b")).findFirst().orElse("");
        return understood ? Optional.of(unit.replace(" ", "")) : Optional.empty();
    }

    private static boolean isPlain(String words) {
        return Pattern.compile(" ")
                .splitAsStream(UNIT.matcher(words).replaceAll(""))
                .allMatch(PLAIN);
    }
}
