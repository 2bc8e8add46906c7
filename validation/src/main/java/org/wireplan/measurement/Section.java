package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One table of a log: the lines that lead up to it, its header, and the lines in which its rows may lie. */
final class Section {
    private static final int LONGEST_PREAMBLE = 150;

    /** One run of a suite prints its command once, and then some fifty tables. */
    private static final int LONGEST_RUN = 2000;

    private static final Pattern NEXT_RUN = Pattern.compile("^(?:\\$ |#+ *(?:OSU|Benchmarking) )");
    private static final Pattern CUT_SHORT = Pattern.compile("(?i)^\\d|^\\.\\.\\.|error|fail|abort|killed|fault");

    private final Log log;
    private final int start;
    private final int header;
    private final int firstRow;
    private final int end;
    private final List<String> notes = new ArrayList<>();
    private int lastUsed;

    Section(Log log, int start, int header, boolean hasHeader, int end) {
        this.log = log;
        this.start = Math.max(start, header - LONGEST_PREAMBLE);
        this.header = header;
        this.firstRow = hasHeader ? header + 1 : header;
        this.end = end;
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

    /** The last match between the previous table and this one. */
    Optional<MatchResult> before(Pattern pattern) {
        return pattern.matcher(log.text(start, header)).results().reduce((first, second) -> second);
    }

    /** The first group of {@link #before}. */
    Optional<String> said(Pattern pattern) {
        return before(pattern).map(match -> match.group(1));
    }

    /** The match in the nearest line above that has one, earlier tables included. */
    Optional<MatchResult> earlier(Pattern pattern) {
        for (int at = header - 1; at >= Math.max(0, header - LONGEST_RUN); at--) {
            Matcher match = pattern.matcher(log.line(at));
            if (match.find()) {
                return Optional.of(match);
            }
        }
        return Optional.empty();
    }

    /** Records what had to be assumed, for the curves added after it. */
    void note(String assumption) {
        if (!notes.contains(assumption)) {
            notes.add(assumption);
        }
    }

    /**
     * The table's points. Other lines may stand between its rows, and are listed as skipped. It ends where the next
     * run starts, or the sizes start again.
     */
    List<Point> points(Function<Row, @Nullable Point> reading) {
        List<Point> points = new ArrayList<>();
        Row previous = null;
        int last = firstRow - 1;
        List<Integer> strays = new ArrayList<>();
        for (int at = firstRow; isInThisRun(at); at++) {
            if (at > header && log.isUsed(at)) {
                last = at;
                continue;
            }
            Row row = new Row(log.line(at));
            Point point = previous != null && isDamaged(row, previous, at) ? null : reading.apply(row);
            if (point == null) {
                strays.add(at);
            } else if (!points.isEmpty()
                    && point.sizeBytes() < points.get(points.size() - 1).sizeBytes()) {
                break;
            } else {
                points.add(point);
                use(at);
                previous = row;
                last = at;
            }
        }
        skipStrays(strays, last);
        return points;
    }

    private boolean isDamaged(Row row, Row previous, int at) {
        return row.numbers() != previous.numbers() || (at == log.size() - 1 && row.isCutShortOf(previous));
    }

    private void skipStrays(List<Integer> strays, int lastRow) {
        List<Integer> lost = new ArrayList<>();
        int next = lastRow + 1;
        for (int at : strays) {
            boolean trailing = at == next && CUT_SHORT.matcher(log.line(at)).find();
            next += trailing ? 1 : 0;
            if (trailing || (at < lastRow && log.line(at).matches("[^#]*\\w.*|\\.\\.\\.+"))) {
                lost.add(at);
                use(at);
            }
        }
        skipLines(lost);
    }

    /** Lists the rows that match as skipped, and keeps them out of {@link #points}. */
    void leaveOut(Pattern row, String reason) {
        List<Integer> lost = new ArrayList<>();
        for (int at = firstRow; isInThisRun(at); at++) {
            if (row.matcher(log.line(at)).find()) {
                lost.add(at);
                use(at);
            }
        }
        skipLines(lost, reason);
    }

    private boolean isInThisRun(int at) {
        return at < end && !NEXT_RUN.matcher(log.line(at)).find();
    }

    void skipLines(List<Integer> lost) {
        skipLines(lost, "is not a row with a size and a time");
    }

    private void skipLines(List<Integer> lost, String reason) {
        if (!lost.isEmpty()) {
            String more = lost.size() == 1 ? "" : " (" + lost.size() + " such lines in this table)";
            log.skip(lost.get(0), log.quote(lost.get(0)) + " " + reason + more + ".");
        }
    }

    void add(Tool tool, String benchmark, Experiment experiment, List<Point> points) {
        add(tool, benchmark, experiment, points, Curve.Stated.NOTHING);
    }

    void add(Tool tool, String benchmark, Experiment experiment, List<Point> points, Curve.Stated stated) {
        if (points.isEmpty()) {
            skipEmpty(benchmark);
        } else {
            log.curves.add(new Curve(log.file(), header + 1, tool, benchmark, experiment, points, stated, notes));
        }
    }

    void skipEmpty(String benchmark) {
        log.skip(header, benchmark + " has a header but no row that can be read.");
    }

    /** Leaves the whole table out. */
    void decline(String reason) {
        log.skip(header, reason);
        for (int at = firstRow; isInThisRun(at); at++) {
            if (log.line(at).matches("\"?(?:\\w*_\\w+\\h+)?\\d.*")) {
                use(at);
            } else if (lastUsed > header) {
                break;
            }
        }
    }
}
