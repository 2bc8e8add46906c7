package org.wireplan.workload;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.DelimitedTable.Row;
import org.wireplan.input.table.Figures;
import org.wireplan.profile.OperationKind;

/** Reads a user's table of sizes and counts. */
final class HistogramReader {
    private static final String END = "(\\d[\\d.,']*+(?:\\h*+(?!to\\b)[A-Za-z]++)?)";
    private static final Pattern RANGE = Pattern.compile("(?!\\S*\\d[eE]-)[(\\[]?\\h*+"
            + "(\\d[\\d.,']*?(?:\\h*+(?!to\\b)[A-Za-z]++)?)\\h*+(?:-|\u2013|\\.\\.\\.?|to|,\\h)\\h*+" + END
            + "\\h*+[)\\]]?");
    private static final Pattern INTERVAL = Pattern.compile("[(\\[](\\w++),(\\w++)[)\\]]");
    private static final Pattern UP_TO = Pattern.compile("(?:<=?|\u2264)\\h*+" + END);
    private static final Pattern FROM =
            Pattern.compile("(?:>=?|\u2265)\\h*+" + END + "|" + END + "\\h*+(?:\\+|(?:-|\\.\\.)inf)");

    private final Histogram histogram;
    private final HistogramColumns columns;
    private final ByteColumn sizes;
    private final Optional<ByteColumn> tops;
    private final Figures counts;
    private final Predicate<Row> isTotal;

    private HistogramReader(DelimitedTable table, ColumnChoice choice, Histogram histogram) {
        this.histogram = histogram;
        columns = HistogramColumns.of(table, choice);
        sizes = new ByteColumn(table, columns.size());
        tops = columns.top().map(column -> new ByteColumn(table, column));
        counts = columns.holdsShares()
                ? Figures.ofMeasures(table, columns.count(), false)
                : Figures.ofCounts(table, columns.count());
        isTotal = table.totals(columns.size(), columns.count());
        columns.notes().forEach(histogram::note);
    }

    static void read(TextFile file, ColumnChoice choice, Histogram histogram) {
        DelimitedTable table = DelimitedTable.find(file, header -> HistogramColumns.needed(header, choice))
                .orElseThrow(() -> new InputException(file.name()
                        + ": expected a table with the columns size and count, or mpiP's report. For columns of other"
                        + " names, add --column size=NAME and --column count=NAME."));
        table.forEach(InputException.placed(table.place(), () -> new HistogramReader(table, choice, histogram))::add);
    }

    private void add(Row row) {
        Optional<String> call = columns.op().map(row::cell);
        Optional<String> why =
                isTotal.test(row) ? Optional.of("a total is no bin") : call.flatMap(Histogram::whyLeftOut);
        if (why.isPresent()) {
            histogram.leaveOut(row.line(), why.get());
            return;
        }
        if (row.cell(columns.size()).isEmpty() || row.cell(columns.count()).isEmpty()) {
            throw new InputException("the row needs a size and a count.");
        }
        OperationKind kind = histogram.kind(call);
        double count = Numbers.amount(counts.plain(row.cell(columns.count()).replaceFirst("\\h?%$", "")));
        Optional<Double> middle = middle(row);
        if (middle.isPresent()) {
            histogram.note("A bin that is a range is taken at the geometric mean of its ends, or at its one end.");
            histogram.addAbout(kind, middle.get(), count);
        } else {
            long elements = columns.elements()
                    .map(column -> Numbers.whole(Figures.ungrouped(row.cell(column)), 0, Integer.MAX_VALUE))
                    .orElse(1L);
            long bytes = sizes.bytes(row);
            histogram.add(
                    kind, bytes > Long.MAX_VALUE / Math.max(1, elements) ? Long.MAX_VALUE : bytes * elements, count);
        }
    }

    /** Empty where the row has one size. */
    private Optional<Double> middle(Row row) {
        String cell = row.cell(columns.size());
        if (tops.isPresent()) {
            boolean open = row.cell(columns.top()).matches("(?i)|inf|-");
            return Optional.of(middle(
                    sizes.bytes(cell), open ? sizes.bytes(cell) : tops.get().bytes(row)));
        }
        for (Pattern form : new Pattern[] {INTERVAL, RANGE, UP_TO, FROM}) {
            Matcher bin = form.matcher(cell.length() < 60 ? cell : "");
            if (bin.matches()) {
                String low = bin.group(bin.group(1) == null ? 2 : 1);
                String high = form == INTERVAL || form == RANGE ? bin.group(2) : low;
                // In "1-4 KiB" both ends have the unit, and in "512-1K" the first has none.
                String scaled = low.matches(".*\\d") ? low + high.replaceFirst("^[\\d.,']*", "") : low;
                boolean shared = high.matches(".*\\d\\h.*") && sizes.bytes(scaled) <= sizes.bytes(high);
                return Optional.of(middle(sizes.bytes(shared ? scaled : low), sizes.bytes(high)));
            }
        }
        return Optional.empty();
    }

    private static double middle(long low, long high) {
        if (low > high) {
            throw new InputException("the range ends before it starts.");
        }
        return high == 0 ? 0 : Math.sqrt((double) Math.max(1, low) * (double) high);
    }
}
