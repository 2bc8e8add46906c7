package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.table.Column;

/**
 * The name of a column of times or bandwidths, taken apart.
 *
 * @param unit empty where the name has none that is understood
 * @param label the words that tell it from others of its kind, such as {@code put} or {@code tcp}
 * @param rank how surely it is the typical figure of one transfer: 0 is best, and {@link #NEVER} not at all
 */
record ValueName(Column column, boolean isRate, String unit, String label, int rank, boolean roundTrip) {
    static final int NEVER = 100;

    /** From here on a time may as well be that of the whole run. */
    static final int DOUBTFUL = 30;

    private static final Pattern RATE = Pattern.compile(
            "(?i)(?<![a-z])(?:([kmgt]i?)?(bits?|bytes?|b)(?:\\h?/\\h?|[_\\h]per[_\\h]|_)(?:s|sec|second)|([kmgt]i?)(b)ps)(?![a-z])");
    private static final Pattern TIME =
            Pattern.compile("(?i)(?:(?<![^\\h_(\\[,.:-])|(?-i:(?<=[a-z])(?=[NUM])))(?<!per[_\\h])"
                    + "(?:([num\u00b5\u03bc]|nano|micro|milli)[\\h-]?)?(s|secs?|seconds?)(?![^\\h_)\\],./-])");

    /** A time for each byte, or for some thousand, is another measure. */
    private static final Pattern SCALED =
            Pattern.compile("(?i)(?:/|per[_\\h])\\h?(?:[kmg]?i?b|bytes?|\\d\\w*)\\b|[(\\[][^)\\]]*\\d[^)\\]]*s[)\\]]");

    /** What a word in a name says. */
    private enum Word {
        LATENCY("latency|lat|measured|executed|rtt"),
        TIME("time|t"),
        ELAPSED("elapsed|duration|runtime"),
        RATE("bandwidth|bw|throughput"),
        MEDIAN("median|typical|p50|50th"),
        MEAN("avg|average|mean"),
        OVERALL("overall"),
        UNTYPICAL(
                "min|max|minimum|maximum|best|worst|peak|std|stdev|stddev|sd|var|variance|dev|err|error|ci|iqr|jitter|tail"
                        + "|[pq]\\d+|\\d+th|percentile|total|sum|cumulative|wall|walltime|timestamp|stamp|start|end|predicted|doubt"),
        FILLER("in|per|of|one|way|oneway|half|round|trip|op|iter|iteration|call|msg|message|xfer|cycles|ticks"),
        LABEL(".*");

        private final Pattern words;

        Word(String words) {
            this.words = Pattern.compile(words);
        }

        static Word of(String word) {
            return Stream.of(values())
                    .filter(kind -> kind.words.matcher(word).matches())
                    .findFirst()
                    .orElse(LABEL);
        }
    }

    /** The most telling first. */
    private static final List<Word> TYPICAL = List.of(Word.MEDIAN, Word.MEAN, Word.OVERALL);

    private static final Pattern ROUND_TRIP = Pattern.compile("(?!.*\\bhalf\\b).*\\b(?:rtt|round ?trip)\\b.*");

    /** Empty unless the name has a word or a unit for a time or a bandwidth. */
    static Optional<ValueName> of(Column column) {
        Matcher rate = RATE.matcher(column.name());
        Matcher time = TIME.matcher(column.name());
        boolean hasRate = rate.find();
        boolean hasTime = !hasRate && time.find();
        String rest = hasRate
                ? Column.words(rate.replaceFirst(" "))
                : hasTime ? Column.words(time.replaceFirst(" ")) : column.words();
        Map<Word, List<String>> words =
                Stream.of(rest.split(" ", -1)).filter(word -> !word.isEmpty()).collect(Collectors.groupingBy(Word::of));
        boolean isRate = hasRate || (!hasTime && words.containsKey(Word.RATE));
        String label = String.join(" ", words.getOrDefault(Word.LABEL, List.of()));
        int typical = TYPICAL.stream()
                .filter(words::containsKey)
                .mapToInt(word -> TYPICAL.indexOf(word) + 1)
                .findFirst()
                .orElse(0);
        boolean hasNoun = Stream.of(Word.LATENCY, Word.TIME, Word.ELAPSED).anyMatch(words::containsKey);
        if (column.words().isEmpty() || (!isRate && !hasTime && !hasNoun && (typical == 0 || !label.isEmpty()))) {
            return Optional.empty();
        }
        String unit = hasRate
                ? rateUnit(column)
                : hasTime && !SCALED.matcher(column.name()).find() ? timeUnit(column) : "";
        boolean roundTrip = ROUND_TRIP.matcher(rest).matches();
        int rank;
        if (words.containsKey(Word.UNTYPICAL)) {
            rank = NEVER;
        } else if (isRate || words.containsKey(Word.LATENCY)) {
            rank = typical + (roundTrip ? 5 : 0);
        } else if (words.containsKey(Word.ELAPSED) || (words.isEmpty() && unit.equals("s"))) {
            rank = DOUBTFUL + typical;
        } else {
            rank = typical > 0 ? 10 + typical : 20;
        }
        return Optional.of(new ValueName(column, isRate, unit, label, rank, roundTrip));
    }

    /** One that the user chose, whatever its name. */
    static ValueName chosen(Column column, boolean isRate) {
        return of(column)
                .filter(name -> name.isRate == isRate)
                .orElseGet(() -> new ValueName(column, isRate, "", column.words(), 0, false));
    }

    private static String timeUnit(Column column) {
        String prefix = Objects.toString(
                        TIME.matcher(column.name())
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1),
                        "")
                .toLowerCase(Locale.ROOT);
        return prefix.isEmpty() ? "s" : prefix.matches("n.*") ? "ns" : prefix.matches("m|milli") ? "ms" : "us";
    }

    /** A name in one letter case, such as {@code mbps}, does not tell bits from bytes. */
    private static String rateUnit(Column column) {
        MatchResult rate = RATE.matcher(column.name()).results().findFirst().orElseThrow();
        boolean abbreviated = rate.group(3) != null;
        String unit = Objects.toString(rate.group(abbreviated ? 3 : 1), "") + rate.group(abbreviated ? 4 : 2);
        return unit.matches("[mgt]?i?b") || rate.group().matches("[KMGT]BPS") ? "" : unit + "/s";
    }
}
