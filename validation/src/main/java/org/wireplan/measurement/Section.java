package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.words.Counted;

/** One table of a log: the lines that lead up to it, its header, and the lines in which its rows may lie. */
final class Section {
    private static final int LONGEST_PREAMBLE = 150;
    private static final Pattern NEXT_RUN = Pattern.compile("^(?:\\$ |#+ *(?:OSU|Benchmarking) )");
    private static final Pattern CUT_SHORT = Pattern.compile("(?i)^\\d|^\\.\\.\\.|error|fail|abort|killed|fault");

    private final Log log;
    private final int header;
    private final int firstRow;
    private final int end;
    private final String ownPreamble;
    private final String earlierPreamble;
    private final List<String> notes = new ArrayList<>();
    private boolean continuesRun;
    private int lastUsed;

    Section(Log log, @Nullable Section previous, int header, boolean hasHeader, int end) {
        this.log = log;
        this.header = header;
        this.firstRow = hasHeader ? header + 1 : header;
        this.end = end;
        ownPreamble =
                log.text(Math.max(previous == null ? 0 : previous.lastUsed + 1, header - LONGEST_PREAMBLE), header);
        earlierPreamble =
                previous == null ? "" : previous.continuesRun ? previous.earlierPreamble : previous.ownPreamble;
        use(header);
    }

    Log log() {
        return log;
    }

    String header() {
        return log.line(header);
    }

    int firstRow() {
        return firstRow;
    }

    int end() {
        return end;
    }

    int lastUsed() {
        return lastUsed;
    }

    void use(int index) {
        log.use(index);
        lastUsed = Math.max(lastUsed, index);
    }

    /** Says that this is a further table of one run, so that what stood above the first holds for it too. */
    void continueRun() {
        continuesRun = true;
    }

    /** What the user said of the benchmark, and then the lines between the previous table and this one. */
    String preamble() {
        return log.options().benchmark() + "\n" + (continuesRun ? earlierPreamble + "\n" : "") + ownPreamble;
    }

    /** The last match in the preamble. */
    Optional<MatchResult> before(Pattern pattern) {
        return pattern.matcher(preamble()).results().reduce((first, second) -> second);
    }

    /** The first group of {@link #before}. */
    Optional<String> said(Pattern pattern) {
        return before(pattern).map(match -> match.group(1));
    }

    /** The match in the nearest line above that has one, earlier tables included, or else in what the user said. */
    Optional<MatchResult> earlier(Pattern pattern) {
        return log.lastAbove(header, pattern)
                .or(() -> pattern.matcher(log.options().benchmark()).results().findFirst());
    }

    /** Records what had to be assumed, for the curves added after it. */
    void note(String assumption) {
        if (!notes.contains(assumption)) {
            notes.add(assumption);
        }
    }

    /**
     * The table's points. Other lines may stand between its rows, and are listed as skipped. It ends where the next run
     * starts, or the sizes start again.
     */
    List<Point> points(Function<Row, @Nullable Point> reading) {
        List<Point> points = new ArrayList<>();
        Row previous = null;
        int last = firstRow - 1;
        for (int at = firstRow; isInThisRun(at); at++) {
            Row row = new Row(log.line(at));
            boolean taken = at > header && log.isUsed(at);
            Point point = taken || (previous != null && isDamaged(row, previous, at)) ? null : reading.apply(row);
            if (point != null
                    && !points.isEmpty()
                    && point.sizeBytes() < points.get(points.size() - 1).sizeBytes()) {
                break;
            }
            if (point != null || taken) {
                skipBetween(last + 1, at, previous);
                last = at;
            }
            if (point != null) {
                points.add(point);
                use(at);
                previous = row;
            }
        }
        int after = last + 1;
        while (isInThisRun(after)
                && !log.isUsed(after)
                && CUT_SHORT.matcher(log.line(after)).find()
                && isNoRow(new Row(log.line(after)), previous, after, reading)) {
            after++;
        }
        skipBetween(last + 1, after, previous);
        return points;
    }

    private boolean isNoRow(Row row, @Nullable Row previous, int at, Function<Row, @Nullable Point> reading) {
        return (previous != null && isDamaged(row, previous, at)) || reading.apply(row) == null;
    }

    private boolean isDamaged(Row row, Row previous, int at) {
        return row.numbers() != previous.numbers()
                || (row.isCutShortOf(previous) && (at == log.size() - 1 || log.breaksOffIn(at)));
    }

    private void skipBetween(int from, int to, @Nullable Row previous) {
        for (int at = from; at < to; at++) {
            Row row = new Row(log.line(at));
            if (row.text().startsWith("...")
                    || (!row.text().startsWith("#") && row.text().chars().anyMatch(Character::isLetterOrDigit))) {
                String reason = row.numbers() == 0
                        ? "is no row of the table"
                        : previous == null || !isDamaged(row, previous, at)
                                ? "does not give a size and a time above 0"
                                : row.numbers() == previous.numbers()
                                        ? "is cut short within its last figure"
                                        : "has " + Counted.of(row.numbers(), "figure") + ", and the rows above have "
                                                + previous.numbers();
                skipLine(at, reason);
            }
        }
    }

    /** Lists the rows that match as skipped, and keeps them out of {@link #points}. */
    void leaveOut(Predicate<Row> test, String reason) {
        for (int at = firstRow; isInThisRun(at); at++) {
            if (test.test(new Row(log.line(at)))) {
                skipLine(at, reason);
            }
        }
    }

    boolean isInThisRun(int at) {
        return at < end && !NEXT_RUN.matcher(log.line(at)).find();
    }

    void skipLine(int at, String reason) {
        use(at);
        log.skip(at, log.quote(at) + " " + reason + ".");
    }

    void add(Tool tool, String benchmark, Experiment experiment, List<Point> points) {
        add(tool, benchmark, experiment, points, Curve.Stated.NOTHING);
    }

    void add(Tool tool, String benchmark, Experiment experiment, List<Point> points, Curve.Stated stated) {
        if (points.isEmpty()) {
            skipEmpty(benchmark);
        } else {
            Map<String, String> variables = log.variablesAt(header);
            variables.putAll(experiment.environment().variables());
            variables.values().removeIf(value -> value.matches("(?i)default|unset|none|-|"));
            log.add(new Curve(
                    log.file(),
                    header + 1,
                    tool,
                    benchmark,
                    experiment.in(Environment.of(variables)),
                    points,
                    stated,
                    notes));
        }
    }

    void skipEmpty(String benchmark) {
        log.skip(header, benchmark + " has a header but no row that can be read.");
    }

    /** Leaves the whole table out. */
    void decline(String reason) {
        log.skip(header, reason);
        for (int at = firstRow; isInThisRun(at); at++) {
            if (log.line(at).matches("(?:\\[thread |Final:\\h*+|\"?(?:\\w*_\\w++\\h++)?)\\d.*")) {
                use(at);
            } else if (lastUsed > header) {
                break;
            }
        }
    }

    List<String> notes() {
        return List.copyOf(notes);
    }
}
