package org.wireplan.input.table;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;

/**
 * The figures of one column, as a spreadsheet in any country writes them. {@code 1,234} and {@code 1.234} can each be
 * read two ways: the column settles which, or they are refused.
 */
public final class Figures {
    private static final Pattern GAP = Pattern.compile("(?<=\\d)['\u2019\\h](?=\\d{3})");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[.,]\\d{3})++(?:\\h*B)?");
    private static final Pattern TWO_WAYS = Pattern.compile("[-+]?[1-9]\\d{0,2}([.,])\\d{3}(?![\\d.,eE])");
    private static final Predicate<String> SURE_COMMA = sure(",", "\\.");
    private static final Predicate<String> SURE_POINT = sure("\\.", ",");
    private static final Predicate<String> UNDER_A_THOUSAND =
            Pattern.compile("[1-9]\\d{0,2}").asMatchPredicate();
    private static final Predicate<String> NUMBER = Pattern.compile(
                    "\\+?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?")
            .asMatchPredicate();

    /** What a mark before three digits is. */
    private enum Mark {
        DECIMAL,
        THOUSANDS,
        UNSETTLED
    }

    private final Mark comma;
    private final Mark point;

    /** A cell such as {@code 2,5} settles both marks. The two given hold where there is none. */
    private Figures(List<String> cells, Mark commaAlone, Mark pointAlone) {
        boolean commas = cells.stream().anyMatch(SURE_COMMA);
        boolean points = cells.stream().anyMatch(SURE_POINT);
        comma = commas && points ? Mark.UNSETTLED : commas ? Mark.DECIMAL : points ? Mark.THOUSANDS : commaAlone;
        point = commas && points ? Mark.UNSETTLED : points ? Mark.DECIMAL : commas ? Mark.THOUSANDS : pointAlone;
    }

    /** Counts are whole. Only a point may still be a program's, which prints three places in every row. */
    public static Figures ofCounts(DelimitedTable table, Column column) {
        List<String> cells = table.cells(column).stream().distinct().toList();
        Separator separator = table.header().separator();
        boolean grouped = separator == Separator.SEMICOLON
                || (separator != Separator.COMMA && cells.stream().anyMatch(UNDER_A_THOUSAND));
        return new Figures(cells, Mark.THOUSANDS, grouped ? Mark.THOUSANDS : Mark.UNSETTLED);
    }

    /**
     * A program prints its places in every row, so a whole number beside them speaks of thousands.
     *
     * @param fine whether the unit is so small that figures in the thousands are as usual as three places
     */
    public static Figures ofMeasures(DelimitedTable table, Column column, boolean fine) {
        List<String> cells = table.cells(column).stream().distinct().toList();
        Separator separator = table.header().separator();
        List<String> whole = cells.stream().filter(UNDER_A_THOUSAND).toList();
        boolean places = whole.isEmpty() && !fine;
        Mark comma = !whole.isEmpty() && whole.stream().allMatch(cell -> cell.length() == 3)
                ? Mark.THOUSANDS
                : places && separator == Separator.SEMICOLON ? Mark.DECIMAL : Mark.UNSETTLED;
        boolean decimalPoint =
                places || separator == Separator.COMMA || (whole.isEmpty() && separator != Separator.SEMICOLON);
        return new Figures(cells, comma, decimalPoint ? Mark.DECIMAL : Mark.UNSETTLED);
    }

    /** The cell without its thousands marks, and with a point for its decimals. */
    public String plain(String cell) {
        String figure = GAP.matcher(cell).replaceAll("");
        Matcher twoWays = TWO_WAYS.matcher(figure);
        if (!twoWays.lookingAt()) {
            return SURE_COMMA.test(figure) ? figure.replace(".", "").replace(',', '.') : figure.replace(",", "");
        }
        String mark = twoWays.group(1);
        return switch (mark.equals(",") ? comma : point) {
            case DECIMAL -> figure.replace(mark, ".");
            case THOUSANDS -> figure.replace(mark, "");
            case UNSETTLED ->
                throw new InputException("the " + (mark.equals(",") ? "comma" : "point") + " in \"" + cell
                        + "\" could mark thousands or decimals, and its column does not show which. Write "
                        + twoWays.group().replace(mark, "") + " or " + twoWays.group() + "0.");
        };
    }

    /** NaN unless the cell is a number, from 0 up, that can be read. */
    public double number(String cell) {
        try {
            String figure = plain(cell);
            return NUMBER.test(figure) ? Double.parseDouble(figure) : Double.NaN;
        } catch (InputException e) {
            return Double.NaN;
        }
    }

    /** Among whole bytes, groups of three are thousands whatever stands between them. */
    public static String ungrouped(String cell) {
        String figure = GAP.matcher(cell).replaceAll("");
        return GROUPED.matcher(figure).matches() ? figure.replaceAll("\\D", "") : figure;
    }

    /** Whether a figure can only have this decimal mark, and the other for its thousands. */
    private static Predicate<String> sure(String mark, String other) {
        return Pattern.compile(
                        "\\A[-+]?(?:(?:0|\\d{4,}+)M\\d|[\\dO]*+M(?:\\d{3}[eE]|(?!\\d{3}(?!\\d))\\d)|\\d++O\\d{3}[.,]\\d)"
                                .replace("M", mark)
                                .replace("O", other))
                .asPredicate();
    }
}
