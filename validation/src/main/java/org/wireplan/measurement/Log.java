package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.printed.PrintedLines;

/** One file's lines without what launchers and terminals add to them, and what has been made of them so far. */
final class Log {
    /** No benchmark prints a line this wide; job managers' JSON is. */
    private static final int WIDEST_LINE = 1000;

    private static final int MOST_SKIPS = 1000;
    private static final int MOST_CURVES = 10_000;
    private static final Pattern FAILURE =
            Pattern.compile("(?i)error|fail|abort|kill|fault|cancel|terminat|signal|\\^C");

    /** How far a pattern has been looked for, and its last match. */
    private record Search(int next, Optional<MatchResult> last) {}

    private final String file;
    private final Measurements.Options options;
    private final PrintedLines printed;
    private final List<String> lines;
    private final boolean endsInALine;
    private final BitSet used = new BitSet();
    private final Map<Pattern, Search> searches = new HashMap<>();
    private final List<Curve> curves = new ArrayList<>();
    private final List<CollectiveTime> collectives = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final LoggedVariables variables = new LoggedVariables();
    private int unlisted;

    Log(TextFile text, Measurements.Options options) {
        file = text.name();
        this.options = options;
        printed = new PrintedLines(text.lines(), line -> LogReader.couldOpen(bounded(line), options));
        lines = printed.lines();
        endsInALine = !text.text().endsWith("\n");
    }

    private static String bounded(String line) {
        return line.substring(0, Math.min(line.length(), WIDEST_LINE)).strip();
    }

    String file() {
        return file;
    }

    Measurements.Options options() {
        return options;
    }

    int size() {
        return lines.size();
    }

    /** A line as a benchmark may have printed it: stripped, and no wider than any prints. */
    String line(int index) {
        return bounded(lines.get(index));
    }

    /** Whole, for a table of the user's own. */
    List<String> lines() {
        return lines;
    }

    String withPrefix(int index) {
        return bounded(printed.withPrefix(index));
    }

    String text(int from, int to) {
        return IntStream.range(from, to).mapToObj(this::line).collect(Collectors.joining("\n"));
    }

    /** The match in the nearest line above that has one. A pattern is asked for at ever later lines. */
    Optional<MatchResult> lastAbove(int index, Pattern pattern) {
        Search search = searches.getOrDefault(pattern, new Search(0, Optional.empty()));
        Optional<MatchResult> last = search.last();
        for (int at = search.next(); at < index; at++) {
            Matcher match = pattern.matcher(line(at));
            last = match.find() ? Optional.of(match.toMatchResult()) : last;
        }
        searches.put(pattern, new Search(index, last));
        return last;
    }

    /** The libraries' variables in force at a line. It is asked for ever later lines. */
    Map<String, String> variablesAt(int index) {
        return variables.at(this, index);
    }

    /** Whether the program may have been stopped within this line. */
    boolean breaksOffIn(int index) {
        int next = IntStream.range(index + 1, size())
                .filter(at -> !lines.get(at).isBlank())
                .findFirst()
                .orElse(-1);
        return next < 0
                ? endsInALine && index == size() - 1
                : FAILURE.matcher(line(next)).find();
    }

    /** Marks a line as read, or as accounted for by a skip. */
    void use(int index) {
        used.set(index);
    }

    boolean isUsed(int index) {
        return used.get(index);
    }

    void add(Curve curve) {
        curves.add(curve);
        checkCurves(file, curves.size());
    }

    static void checkCurves(String file, int count) {
        if (count > MOST_CURVES) {
            throw new InputException(file + " is over the limit of 10,000 curves in a file.");
        }
    }

    void add(CollectiveTime time) {
        collectives.add(time);
    }

    List<CollectiveTime> collectives() {
        return collectives;
    }

    List<Curve> curves() {
        return curves;
    }

    void skip(int index, String reason) {
        if (skipped.size() < MOST_SKIPS) {
            skipped.add(new Skipped(file, index + 1, reason));
        } else {
            unlisted++;
        }
    }

    /** In the order of their lines. */
    List<Skipped> skipped() {
        List<Skipped> all = new ArrayList<>(skipped);
        all.sort(Comparator.comparingInt(Skipped::line));
        if (unlisted > 0) {
            all.add(new Skipped(file, 0, unlisted + " more are left out, beyond the 1,000 that are listed."));
        }
        return all;
    }

    /** The start of a line, fit to stand in a message. */
    String quote(int index) {
        return quote(line(index));
    }

    static String quote(String text) {
        String plain = text.replaceAll("[\\s\\p{C}]+", " ");
        return "\"" + (plain.length() > 40 ? plain.substring(0, 37) + "..." : plain) + "\"";
    }
}
