package org.wireplan.input.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One way to read a line as the names of columns.
 *
 * @param line counted from 1; for a table with no header, the line above its first row
 * @param columns none for a table with no header
 */
public record Header(int line, Separator separator, List<Column> columns) {
    private static final int MOST_COLUMNS = 1000;

    /** With a unit or a percent sign, or as the ends of a range. */
    public static final Predicate<String> FIGURE = Pattern.compile(
                    "[-+<>=(\\[\u2264\u2265\\h]{0,3}\\.?\\d[\\w.,'+%/)\\]\u2019\u2013\u00b5\u03bc\\h-]*")
            .asMatchPredicate();

    private static final Predicate<String> QUANTITY =
            Pattern.compile("[-+]?\\d[\\d.,]*+(?!th)\\h?[\\p{L}/]{0,5}").asMatchPredicate();
    private static final Pattern WIDE_GAP = Pattern.compile("\\h{2,}|\\t");
    private static final Pattern WITHIN_A_NAME = Pattern.compile(
            "(?i)(?<=\\b(?:block|message|msg|avg|average|mean|median|min|max|total|cumulative|comm|type|element|and|in|of))"
                    + "\\h++|(?<!\\h)\\h++(?=(?:in|of)\\h)");

    /** Every way, the likeliest first. A header may stand in a comment. */
    public static List<Header> readings(int line, String text) {
        String bare = text.stripLeading().startsWith("#")
                ? text.stripLeading().substring(1).replaceFirst("^ +", "")
                : text;
        List<Header> readings = new ArrayList<>();
        for (Separator separator : Separator.values()) {
            if (separator.mayPart(bare)) {
                readings.add(of(line, separator, separator.cells(bare)));
            }
        }
        if (Separator.BLANK.mayPart(bare)) {
            // Between blanks a name may have several words: wider gaps, or else the words themselves, show where it
            // ends.
            readings.add(of(line, Separator.BLANK, List.of(WIDE_GAP.split(bare.strip(), -1))));
            readings.add(of(
                    line,
                    Separator.BLANK,
                    Separator.BLANK.cells(WITHIN_A_NAME.matcher(bare).replaceAll("\0")).stream()
                            .map(name -> name.replace('\0', ' '))
                            .toList()));
        }
        return readings.stream()
                .filter(header -> header.width() >= 2 && header.width() <= MOST_COLUMNS)
                .toList();
    }

    private static Header of(int line, Separator separator, List<String> names) {
        List<Column> columns = new ArrayList<>();
        names.stream().limit(MOST_COLUMNS + 1).forEach(name -> columns.add(Column.of(columns.size(), name)));
        return new Header(line, separator, List.copyOf(columns));
    }

    public int width() {
        return columns.size();
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** Whether no name is a figure, as in a row or a sentence. */
    public boolean hasNoFigures() {
        return columns.stream().map(Column::name).noneMatch(QUANTITY);
    }

    /** Whether this line is a row that fits under it. */
    public boolean heads(String row) {
        List<String> cells = separator.cells(row);
        return cells.stream().filter(FIGURE).count() >= 2
                && (separator == Separator.BLANK
                        ? cells.size() == width()
                        : cells.stream().skip(width()).allMatch(String::isEmpty));
    }

    /** The separator under which a line is all figures, and two at least. */
    static Stream<Separator> ofFigures(String row) {
        return Stream.of(Separator.values()).filter(separator -> {
            List<String> cells = filled(separator.cells(row));
            return cells.size() >= 2 && cells.stream().allMatch(FIGURE);
        });
    }

    static List<String> filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }
}
