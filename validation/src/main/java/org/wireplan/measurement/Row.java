package org.wireplan.measurement;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line as cells between blanks. A cell that is missing or is no number reads as NaN. */
final class Row {
    private static final Pattern BLANKS = Pattern.compile("\\h+");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern SCALED = Pattern.compile("=?(\\d++(?:\\.\\d++)?)([kmg])", Pattern.CASE_INSENSITIVE);

    private static final Predicate<String> FIGURE =
            Pattern.compile("=?\\d[\\d.]*+(?:[eE][-+]?\\d++|[kmgs])?|-?nan|inf").asMatchPredicate();

    /** The planner's own limit on a message, and a day. */
    private static final double LARGEST_BYTES = 0x1p40;

    private static final double LONGEST_NANOS = 864e11;

    private final String text;
    private final List<String> cells;

    Row(String text) {
        this.text = text;
        cells = List.of(BLANKS.split(text, -1));
    }

    /** A point, or null unless the size is a whole number and the time is one that a clock could have given. */
    static @Nullable Point point(double sizeBytes, double nanos) {
        boolean sound = sizeBytes >= 0
                && sizeBytes <= LARGEST_BYTES
                && sizeBytes == Math.rint(sizeBytes)
                && nanos >= 0.01
                && nanos <= LONGEST_NANOS;
        return sound ? new Point((long) sizeBytes, nanos) : null;
    }

    static double number(String cell) {
        return NUMBER.matcher(cell).matches() ? Double.parseDouble(cell) : Double.NaN;
    }

    /** A number that may end in {@code k}, {@code m} or {@code g}, for powers of {@code base}. */
    static double scaled(String cell, int base) {
        Matcher scaled = SCALED.matcher(cell);
        if (!scaled.matches()) {
            return number(cell);
        }
        int power = "kmg".indexOf(Character.toLowerCase(scaled.group(2).charAt(0))) + 1;
        return Math.rint(number(scaled.group(1)) * Math.pow(base, power));
    }

    String text() {
        return text;
    }

    int width() {
        return cells.size();
    }

    String cell(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    double at(int column) {
        return number(cell(column));
    }

    /** How many cells in a row from the first hold a figure. */
    int numbers() {
        return (int) cells.stream().takeWhile(FIGURE).count();
    }

    /** Whether the last figure has lost decimals, as when a file ends in the middle of it. */
    boolean isCutShortOf(Row whole) {
        return decimals(cell(numbers() - 1)) < decimals(whole.cell(whole.numbers() - 1));
    }

    private static int decimals(String cell) {
        return cell.contains(".") ? cell.length() - cell.indexOf('.') : 0;
    }
}
