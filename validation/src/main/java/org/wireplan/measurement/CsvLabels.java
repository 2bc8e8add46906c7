package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.wireplan.measurement.CsvHeader.Column;

/** Columns of the user's own that take a few values, such as a transport. Remarks and time stamps take many. */
final class CsvLabels {
    private static final Pattern COUNTS_REPEATS = Pattern.compile("(?i)run|rep|iter|trial|sample|round|index|^$");
    private static final Pattern MEASURED = Pattern.compile("\\d*[.,]\\d+");

    private final CsvHeader header;
    private final List<Integer> words = new ArrayList<>();
    private final List<Integer> figures = new ArrayList<>();

    CsvLabels(CsvHeader header, List<List<String>> rows) {
        this.header = header;
        List<List<String>> sized = rows.stream()
                .filter(row -> header.cell(row, Column.SIZE).matches("\\d.*"))
                .toList();
        for (int column = 0; column < header.names().size(); column++) {
            if (!header.columns().containsValue(column)) {
                classify(column, sized);
            }
        }
    }

    private void classify(int column, List<List<String>> rows) {
        List<String> cells = rows.stream()
                .filter(row -> column < row.size())
                .map(row -> row.get(column))
                .toList();
        long distinct = cells.stream().distinct().count();
        if (distinct < 2 || 2 * distinct > cells.size()) {
            return;
        }
        if (cells.stream().allMatch(cell -> cell.matches("\\p{L}.*"))) {
            words.add(column);
        } else if (!COUNTS_REPEATS.matcher(header.names().get(column)).find()
                && cells.stream().noneMatch(MEASURED.asMatchPredicate())) {
            figures.add(column);
        }
    }

    /** The name of a row's series: its operation, and its cell in each such column that holds words. */
    String of(List<String> row) {
        String op = header.cell(row, Column.OPERATION).toLowerCase(Locale.ROOT);
        List<String> label = new ArrayList<>(List.of(op.isEmpty() ? "send" : op));
        words.stream().filter(column -> column < row.size()).forEach(column -> label.add(row.get(column)));
        return String.join(" ", label);
    }

    /** The columns that name no series, and yet suggest that two rows are no repeats of each other. */
    List<String> differences(List<String> one, List<String> other) {
        return figures.stream()
                .filter(column -> column < Math.min(one.size(), other.size()))
                .filter(column -> !one.get(column).equals(other.get(column)))
                .map(header.names()::get)
                .toList();
    }
}
