package org.wireplan.input.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a column holds, and the names that say so.
 *
 * @param name as a user chooses it
 * @param exact patterns for a column's whole {@link Column#words}, the most telling first
 * @param loose those for names that only contain a word, which count after the exact ones
 */
public record Meaning(String name, List<Pattern> exact, List<Pattern> loose) {
    /** The size of one message. */
    public static final Meaning SIZE = of(
                    "size",
                    "(?:(?:message|msg|payload|transfer|xfer|data) ?)?(?:sizes?|length|len|payload|(?:n|num) ?bytes|"
                            + ByteUnit.WORD + ")" + ByteUnit.SUFFIX)
            .orContaining(
                    "sizes?|length|len|payload|" + ByteUnit.WORD,
                    "comm|communicator|world|group|team|job|types?|datatype|dtype|elems?|elements?|window|batch|queue"
                            + "|page|header|block|fragment|frag|segment|chunk|stride|sample|step");

    /** These make another figure of any column: a sum, an extreme, a share or a rate. */
    private static final String DERIVED = "totals?|sum|cum|cumul|cumulative|min|max|pct|percent|s|sec|second|time";

    public static Meaning of(String name, String... exact) {
        return new Meaning(name, Stream.of(exact).map(Pattern::compile).toList(), List.of());
    }

    /** Also names that have one of {@code words}, unless one of {@code others} before it makes it another thing's. */
    public Meaning orContaining(String words, String others) {
        Pattern containing = Pattern.compile("(?!.*\\b(?:" + DERIVED + ")\\b)(?!.*\\b(?:" + others + ") .*\\b(?:"
                + words + ")\\b).*\\b(?:" + words + ")\\d?\\b.*");
        return new Meaning(
                name,
                exact,
                Stream.concat(loose.stream(), Stream.of(containing)).toList());
    }

    /** How well a name fits: 0 is best, and -1 not at all. */
    int rank(Column column) {
        return IntStream.range(0, exact.size() + loose.size())
                .filter(at -> (at < exact.size() ? exact.get(at) : loose.get(at - exact.size()))
                        .matcher(column.words())
                        .matches())
                .findFirst()
                .orElse(-1);
    }

    public boolean fits(Column column) {
        return rank(column) >= 0;
    }
}
