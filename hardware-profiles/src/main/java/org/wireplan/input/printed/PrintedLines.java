package org.wireplan.input.printed;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A file's lines as the program printed them. A prefix is the shape that a header shares with the lines under it, if the
 * header is one without it. It then comes off every line that has that shape. No launcher or logger is known by name.
 */
public final class PrintedLines {
    /** Other programs' lines may stand between a header and its rows. */
    private static final int WITNESSES = 6;

    private static final int MOST_PREFIXES = 16;
    private static final int TRIES_PER_SHAPE = 3;
    private static final int MOST_SHAPES_KEPT = 10_000;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[A-Za-z]|\ufeff");
    private static final Pattern TIMES =
            Pattern.compile("\\d+:\\d\\d:\\d\\d(?:[.,]\\d+)?|(?<![\\d.])\\d+\\.\\d+(?![\\d.])|\\d{9,}|\\+\\d+");
    private static final Predicate<String> ONLY_NUMBERS =
            Pattern.compile("[0 ]+").asMatchPredicate();

    private final List<String> lines;
    private final int[] starts;

    /** {@code isHeader} knows the lines, stripped, with which the program starts its tables. */
    public PrintedLines(List<String> written, Predicate<String> isHeader) {
        lines = written.stream().map(PrintedLines::plain).toList();
        starts = new int[lines.size()];
        for (String marks : prefixes(isHeader)) {
            Matcher prefix = LineShape.pattern(marks).matcher("");
            // A bare number also starts the rows of a table that has no prefix.
            if (!ONLY_NUMBERS.test(marks)
                    || lines.stream()
                            .allMatch(
                                    line -> line.isBlank() || prefix.reset(line).lookingAt())) {
                for (int at = 0; at < starts.length; at++) {
                    starts[at] =
                            Math.max(starts[at], prefix.reset(lines.get(at)).lookingAt() ? prefix.end() : 0);
                }
            }
        }
    }

    /** Each line without its prefix. */
    public List<String> lines() {
        return IntStream.range(0, starts.length)
                .mapToObj(at -> lines.get(at).substring(starts[at]))
                .toList();
    }

    public String withPrefix(int index) {
        return lines.get(index);
    }

    /** Who printed a line: its prefix without the time. */
    public String printer(int index) {
        return TIMES.matcher(lines.get(index).substring(0, starts[index]))
                .replaceAll("")
                .strip();
    }

    private static String plain(String line) {
        return line.chars().allMatch(each -> each < 0x80 && each != 0x1b)
                ? line
                : COLOUR.matcher(Normalizer.normalize(line, Normalizer.Form.NFKC))
                        .replaceAll("");
    }

    private Set<String> prefixes(Predicate<String> isHeader) {
        List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
        Set<String> found = new LinkedHashSet<>();
        Map<String, Integer> tries = new HashMap<>();
        List<LineShape> window = new ArrayList<>();
        for (int at = 0; at < filled.size() && found.size() < MOST_PREFIXES; at++) {
            while (window.size() <= WITNESSES && at + window.size() < filled.size()) {
                window.add(new LineShape(filled.get(at + window.size())));
            }
            LineShape line = window.remove(0);
            if (tries.size() > MOST_SHAPES_KEPT) {
                tries.clear();
            }
            int length =
                    tries.merge(line.marks(), 1, Integer::sum) > TRIES_PER_SHAPE ? 0 : prefix(line, window, isHeader);
            if (length > 0) {
                found.add(line.marks().substring(0, length));
            }
        }
        return found;
    }

    /** The marks in the longest prefix behind which a line is a header; 0 if there is none. */
    private static int prefix(LineShape line, List<LineShape> below, Predicate<String> isHeader) {
        int longest = 0;
        Map<Integer, Boolean> known = new HashMap<>();
        for (LineShape witness : below) {
            boolean parts = true;
            for (int count = line.sharedWith(witness); count > longest; count--) {
                if (line.mayPartAfter(count)) {
                    String rest = line.after(count);
                    // A table with no header starts with a row, which the next resembles to its end.
                    boolean isRow = !rest.isEmpty() && Character.isDigit(rest.charAt(0));
                    if ((isRow || parts)
                            && known.computeIfAbsent(count, unknown -> isHeader.test(rest))
                            && (!isRow || isHeader.test(witness.after(count)))) {
                        longest = count;
                    }
                    parts = false;
                }
            }
        }
        return longest;
    }
}
