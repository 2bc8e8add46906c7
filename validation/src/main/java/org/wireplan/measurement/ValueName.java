package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

    private static final List<String> NOUNS =
            List.of("latency|lat|measured|executed|rtt", "time|t", "elapsed|duration|runtime");
    private static final String RATE_NOUNS = "bandwidth|bw|throughput";
    private static final List<String> TYPICAL = List.of("median|typical|p50|50th", "avg|average|mean", "overall");
    private static final String UNTYPICAL =
            "min|max|minimum|maximum|best|worst|peak|std|stdev|stddev|sd|var|variance|dev|err|error|ci|iqr"
                    + "|jitter|tail|[pq]\\d+|\\d+th|percentile|total|sum|cumulative|wall|walltime|timestamp|stamp|start|end|predicted|doubt";
    private static final String FILLER =
            "in|per|of|one|way|oneway|half|round|trip|op|iter|iteration|call|msg|message|xfer|cycles|ticks";

    /** Empty unless the name has a word or a unit for a time or a bandwidth. */
    static Optional<ValueName> of(Column column) {
        if (column.words().isEmpty()) {
            return Optional.empty();
        }
        Matcher rate = RATE.matcher(column.name());
        Matcher time = TIME.matcher(column.name());
        boolean hasRate = rate.find();
        boolean hasTime = !hasRate && time.find();
        String rest = Column.words(hasRate ? rate.replaceFirst(" ") : hasTime ? time.replaceFirst(" ") : column.name());
        List<String> words = rest.isEmpty() ? List.of() : List.of(rest.split(" ", -1));
        boolean isRate = hasRate || (!hasTime && indexOf(List.of(RATE_NOUNS), words) >= 0);
        int noun = isRate ? 0 : indexOf(NOUNS, words);
        int typical = indexOf(TYPICAL, words);
        boolean untypical = indexOf(
                        List.of(UNTYPICAL),
                        words.stream()
                                .filter(word -> indexOf(TYPICAL, List.of(word)) < 0)
                                .toList())
                >= 0;
        String label = words.stream()
                .filter(word -> indexOf(List.of(RATE_NOUNS, FILLER, UNTYPICAL), List.of(word)) < 0
                        && indexOf(NOUNS, List.of(word)) < 0
                        && indexOf(TYPICAL, List.of(word)) < 0)
                .collect(Collectors.joining(" "));
        if (!isRate && !hasTime && noun < 0 && (typical < 0 || !label.isEmpty())) {
            return Optional.empty();
        }
        String unit = hasRate
                ? rateUnit(column)
                : hasTime && !SCALED.matcher(column.name()).find() ? timeUnit(column) : "";
        int kind = noun == 0
                ? 0
                : typical >= 0 && noun < 2
                        ? 10
                        : noun == 2 || (noun < 0 && label.isEmpty() && unit.equals("s")) ? DOUBTFUL : 20;
        boolean roundTrip = rest.matches("(?!.*\\bhalf\\b).*\\b(?:rtt|round ?trip)\\b.*");
        return Optional.of(new ValueName(
                column, isRate, unit, label, untypical ? NEVER : kind + typical + 1 + (roundTrip ? 5 : 0), roundTrip));
    }

    /** One that the user chose, whatever its name. */
    static ValueName chosen(Column column, boolean isRate) {
        return of(column)
                .filter(name -> name.isRate == isRate)
                .orElseGet(() -> new ValueName(column, isRate, "", column.words(), 0, false));
    }

    private static int indexOf(List<String> patterns, List<String> words) {
        return IntStream.range(0, patterns.size())
                .filter(at -> words.stream().anyMatch(word -> word.matches(patterns.get(at))))
                .findFirst()
                .orElse(-1);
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
