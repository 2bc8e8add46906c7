package org.wireplan.input.table;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.wireplan.units.Sizes;

/**
 * The figures of one column, as a spreadsheet in any country writes them. {@code 1,234} can be read two ways: the
 * column's other cells settle which, or else the separator does.
 */
public final class Figures {
    private static final Pattern GAP = Pattern.compile("(?<=\\d)['\u2019\\h](?=\\d{3})");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[.,]\\d{3})++(?:\\h*B)?");
    private static final Predicate<String> SURE_COMMA = sure(",", "\\.");
    private static final Predicate<String> SURE_POINT = sure("\\.", ",");

    private final boolean decimalComma;

    private Figures(List<String> cells, boolean semicolonsDecide) {
        decimalComma = cells.stream().anyMatch(SURE_COMMA)
                || (semicolonsDecide && cells.stream().noneMatch(SURE_POINT));
    }

    /** Spreadsheets separate by semicolons where the comma is the decimal mark, and group a count's thousands by points. */
    public static Figures ofCounts(List<String> cells, Separator separator) {
        return new Figures(cells, separator == Separator.SEMICOLON);
    }

    /** Programs print times to three places whatever they separate by, so a column without a comma has decimal points. */
    public static Figures ofMeasures(List<String> cells, Separator separator) {
        return new Figures(
                cells, separator == Separator.SEMICOLON && cells.stream().anyMatch(cell -> cell.contains(",")));
    }

    /** The cell without its thousands marks, and with a point for its decimals. */
    public String plain(String cell) {
        String figure = GAP.matcher(cell).replaceAll("");
        boolean comma = SURE_COMMA.test(figure) || (decimalComma && !SURE_POINT.test(figure));
        return comma ? figure.replace(".", "").replace(',', '.') : figure.replace(",", "");
    }

    /** In {@code unit}, unless the cell has its own. */
    public long bytes(String cell, String unit) {
        String figure = plain(unit.matches("[kmg].*") ? cell : ungrouped(cell));
        return Sizes.parse(figure.matches(".*\\d") ? figure + unit : figure);
    }

    /** Among whole bytes, groups of three are thousands whatever stands between them. */
    public static String ungrouped(String cell) {
        String figure = GAP.matcher(cell).replaceAll("");
        return GROUPED.matcher(figure).matches() ? figure.replaceAll("\\D", "") : figure;
    }

    /** Whether a figure can only have this decimal mark, and the other for its thousands. */
    private static Predicate<String> sure(String mark, String other) {
        return Pattern.compile("(?:(?:0|\\d{4,})M\\d|[\\dO]*M(?!\\d{3}(?!\\d))|\\d+O\\d{3}[.,]).*"
                        .replace("M", mark)
                        .replace("O", other))
                .asMatchPredicate();
    }
}
