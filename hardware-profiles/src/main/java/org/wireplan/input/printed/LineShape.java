package org.wireplan.input.printed;

import java.util.regex.Pattern;

/** The start of a line with its figures left open: each number is {@code 0}, and each run of blanks is one. */
final class LineShape {
    /** No prefix is this long. */
    private static final int LONGEST = 300;

    /** A number this long is a time stamp, and not the size that starts a row. Its mark is {@code 9}. */
    private static final int STAMP_DIGITS = 9;

    private final String line;
    private final String marks;

    /** Where in the line each mark ends. */
    private final int[] ends;

    LineShape(String line) {
        this.line = line;
        int length = Math.min(line.length(), LONGEST);
        StringBuilder shape = new StringBuilder();
        ends = new int[length];
        for (int at = 0; at < length; ) {
            int start = at++;
            char mark = line.charAt(start);
            if (isDigit(start)) {
                at = afterDigits(start);
                mark = at - start >= STAMP_DIGITS ? '9' : '0';
                at = line.startsWith(".", at) && isDigit(at + 1) ? afterDigits(at + 1) : at;
            } else if (Character.isWhitespace(mark)) {
                mark = ' ';
            }
            if (mark != ' ' || (!shape.isEmpty() && shape.charAt(shape.length() - 1) != ' ')) {
                ends[shape.length()] = at;
                shape.append(mark);
            }
        }
        marks = shape.toString();
    }

    String marks() {
        return marks;
    }

    /** How many marks the two start with alike, short of a {@code #} that the program itself printed. */
    int sharedWith(LineShape other) {
        int shared = 0;
        while (shared < Math.min(marks.length(), other.marks.length())
                && marks.charAt(shared) == other.marks.charAt(shared)
                && (marks.charAt(shared) != '#' || marks.startsWith("#0", shared))) {
            shared++;
        }
        return shared;
    }

    /** Whether this many marks could be a prefix. A table's own bars and empty cells are none. */
    boolean mayPartAfter(int count) {
        return " :])>|".indexOf(marks.charAt(count - 1)) >= 0
                && marks.chars().limit(count).anyMatch(mark -> " |,;\"*".indexOf(mark) < 0);
    }

    String after(int count) {
        return line.substring(ends[count - 1]).strip();
    }

    /** What matches these marks with any figures and padding, and among punctuation with any words too. */
    static Pattern pattern(String marks) {
        boolean anyWords = !marks.matches("[\\p{L}09 ]*");
        StringBuilder regex = new StringBuilder();
        Pattern.compile("\\p{L}++|\\S")
                .matcher(marks)
                .results()
                .forEach(token -> regex.append("\\h*+")
                        .append(
                                switch (token.group()) {
                                    case "0" -> "\\d++(?:\\.\\d++)?+";
                                    case "9" -> "\\d{" + STAMP_DIGITS + ",}+(?:\\.\\d++)?+";
                                    default ->
                                        anyWords
                                                        && Character.isLetter(
                                                                token.group().charAt(0))
                                                ? "\\p{L}++"
                                                : Pattern.quote(token.group());
                                }));
        return Pattern.compile(
                regex + (marks.matches(".*[\\p{L}09] ") ? "(?:\\h|$)" : marks.endsWith(" ") ? "\\h?" : ""));
    }

    private boolean isDigit(int at) {
        return at < line.length() && line.charAt(at) >= '0' && line.charAt(at) <= '9';
    }

    private int afterDigits(int start) {
        int at = start;
        while (isDigit(at)) {
            at++;
        }
        return at;
    }
}
