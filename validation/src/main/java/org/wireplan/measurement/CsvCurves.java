package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Meaning;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** The curves of a user's own table: one for each value column, and for rows that differ in any condition or label. */
final class CsvCurves {
    private static final int TITLE_LINES = 8;

    /** Repeats lie nearer than this factor to their median. Two runs further apart timed different things. */
    private static final double ALIKE = 1.7;

    /** @param factor from a figure's own time to that of one transfer */
    private record Series(String label, Experiment experiment, double factor) {}

    /** Where the figures of one series go. */
    private record Filling(double factor, List<Point> points) {}

    private final DelimitedTable table;
    private final Section section;
    private final String title;
    private final ByteColumn sizes;
    private final CsvConditions conditions;
    private final CsvVariables variables;
    private final List<ValueColumn> values;
    private final CsvLabels labels;
    private final List<Column> telling;
    private final Map<List<Object>, Filling> known = new HashMap<>();
    private final Map<Series, List<Point>> curves = new LinkedHashMap<>();

    /** Throws an {@link InputException} for a header that cannot be understood. */
    CsvCurves(DelimitedTable table, Section section) {
        this.table = table;
        this.section = section;
        List<String> above = section.preamble()
                .lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .toList();
        title = section.log().options().benchmark() + "\n"
                + String.join("\n", above.subList(Math.max(0, above.size() - TITLE_LINES), above.size()));
        Columns columns = new Columns(table, section.log().options().columns());
        sizes = new ByteColumn(table, columns.require(Meaning.SIZE));
        conditions = new CsvConditions(table, columns, section);
        variables = new CsvVariables(table, columns);
        values = ValueColumn.of(table, columns, sizes, section);
        columns.notes().forEach(section::note);
        List<Column> alike = Stream.of(List.of(sizes.column()), conditions.columns(), variables.columns())
                .flatMap(List::stream)
                .toList();
        labels = new CsvLabels(
                table.rows(),
                columns.left(),
                row -> alike.stream().map(row::cell).toList());
        telling = Stream.of(conditions.columns(), variables.columns(), labels.telling())
                .flatMap(List::stream)
                .toList();
        Optional<String> collective =
                Wording.collectiveIn(title + " " + values.get(0).name().label());
        if (collective.isPresent() && conditions.op(table.rows().get(0)).isEmpty()) {
            throw new InputException("the words above this table name a collective, " + collective.get()
                    + ", so it needs the columns collective and ranks. If that is wrong, give it an op column.");
        }
    }

    void read() {
        Predicate<DelimitedTable.Row> isTotal = table.totals(sizes.column(), sizes.column());
        List<DelimitedTable.Row> rows = table.rows();
        for (int at = 0; at < rows.size(); at++) {
            DelimitedTable.Row row = rows.get(at);
            try {
                table.checkShape(row);
                if (isTotal.test(row)) {
                    throw new InputException("a total is no measurement.");
                }
                if (row.cell(sizes.column()).isEmpty()) {
                    throw new InputException("the row has no size.");
                }
                boolean mayBeCut =
                        at > 0 && at == rows.size() - 1 && section.log().breaksOffIn(row.line() - 1);
                add(row, sizes.bytes(row), mayBeCut ? rows.get(at - 1) : null);
            } catch (InputException e) {
                section.log().skip(row.line() - 1, e.problems().get(0));
            }
            Log.checkCurves(section.log().file(), curves.size());
        }
        curves.values().removeIf(List::isEmpty);
        curves.forEach(this::finish);
    }

    private void add(DelimitedTable.Row row, long size, DelimitedTable.@Nullable Row aboveACut) {
        for (ValueColumn value : values) {
            try {
                if (value.cell(row).isEmpty()) {
                    throw new InputException("the row has no " + (value.name().isRate() ? "bandwidth." : "time."));
                }
                if (aboveACut != null && value.isCutShortOf(row, aboveACut)) {
                    throw new InputException("the file breaks off in this row, so " + Log.quote(value.cell(row))
                            + " may be cut short. If it is whole, end the line.");
                }
                Filling series = known.computeIfAbsent(
                        List.of(
                                value,
                                conditions.isStrided(row, size),
                                telling.stream().map(row::cell).toList()),
                        key -> filling(series(row, size, value)));
                Point point = Row.point((double) size, value.nanos(row, size) * series.factor());
                if (point == null) {
                    throw new InputException("the row does not give a time above 0, for a size of at most 1 TiB.");
                }
                series.points().add(point);
            } catch (InputException e) {
                section.log()
                        .skip(
                                row.line() - 1,
                                (values.size() > 1 ? "under " + value.name().column() + ", " : "")
                                        + e.problems().get(0));
            }
        }
    }

    private Filling filling(Series series) {
        return new Filling(series.factor(), curves.computeIfAbsent(series, first -> new ArrayList<>()));
    }

    private Series series(DelimitedTable.Row row, long size, ValueColumn value) {
        ValueName name = value.name();
        String titled = Wording.ofTitle(title);
        List<String> said = new ArrayList<>(List.of(titled, name.label(), conditions.op(row)));
        said.addAll(labels.of(row));
        Experiment base = Experiment.of(OperationKind.SEND, name.isRate() ? Goal.THROUGHPUT : Goal.LATENCY);
        base = labels.apply(Wording.underName(Wording.underName(base, titled), name.label()), row);
        Experiment experiment =
                conditions.apply(Wording.withDetails(base, title), row, size).in(variables.of(row, name.column()));
        if (!titled.isEmpty()) {
            section.note("The words above the table say what it timed: " + titled + ".");
        }
        if (conditions.op(row).isEmpty() && said.stream().noneMatch(Wording::namesAnOperation)) {
            section.note("There is no op column, so the operation is taken as a send.");
        }
        boolean halved = name.roundTrip() && experiment.op() == OperationKind.SEND;
        if (halved) {
            section.note("A send's round trip is halved, to give its time one way.");
        }
        boolean summed = name.isRate()
                && experiment.flows() > 1
                && (experiment.goal() == Goal.THROUGHPUT || said.stream().anyMatch(Wording::sumsBothWays));
        String op =
                Wording.namesAnOperation(name.label()) ? "" : experiment.op().toString();
        List<String> label =
                new ArrayList<>(List.of(conditions.op(row).isEmpty() ? op : conditions.op(row), name.label()));
        label.addAll(labels.of(row));
        if (name.isRate() && values.stream().anyMatch(other -> !other.name().isRate())) {
            label.add("bandwidth");
        }
        return new Series(
                label.stream().filter(word -> !word.isEmpty()).distinct().collect(Collectors.joining(" ")),
                experiment,
                halved ? 0.5 : summed ? experiment.flows() : 1);
    }

    private void finish(Series series, List<Point> points) {
        Curve merged = Curve.of(series.label(), series.experiment(), points);
        Map<Long, Double> medians = merged.points().stream().collect(Collectors.toMap(Point::sizeBytes, Point::nanos));
        long apart = points.stream()
                .filter(point -> Math.abs(Math.log(point.nanos() / medians.getOrDefault(point.sizeBytes(), 0.0)))
                        > Math.log(ALIKE))
                .count();
        // Of two groups far apart, the median lies near neither or is one of them.
        if (5 * apart >= 2L * points.size() && !labels.countRepeats()) {
            section.log()
                    .skip(
                            table.header().line() - 1,
                            "the rows of " + Log.quote(series.label()) + " that have one size differ"
                                    + " too much to be repeats, and no column tells them apart. Add one that names each run.");
        } else {
            section.add(Tool.CSV, series.label(), series.experiment(), merged.points());
        }
    }
}
