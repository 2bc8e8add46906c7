package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.input.InputException;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Times;

/** A column of times or of bandwidths in a user's own table. */
final class ValueColumn {
    /** A bandwidth within this factor of size over time says the same as the time. */
    private static final double SAME = 1.15;

    /** No stream is this much quicker than one transfer at the largest size, but a whole run is longer. */
    private static final double WHOLE_RUN = 50;

    private static final int ROWS_COMPARED = 1000;

    private final ValueName name;
    private final Figures figures;

    private ValueColumn(DelimitedTable table, ValueName name) {
        this.name = name;
        figures = Figures.ofMeasures(table, name.column(), name.unit().equals("ns"));
        if (name.unit().isEmpty() && table.cells(name.column()).stream().anyMatch(cell -> cell.matches(".*\\d"))) {
            throw new InputException("the column " + name.column() + " has no unit that is understood. Head it "
                    + (name.isRate() ? "\"bandwidth (MB/s)\", with B for bytes and b for bits" : "time_us or time_ns")
                    + ", or write the unit in each cell.");
        }
    }

    /** Takes those that are curves. The others are noted, unless they only describe these. */
    static List<ValueColumn> of(DelimitedTable table, Columns columns, ByteColumn sizes, Section section) {
        List<ValueName> chosen = Stream.concat(
                        columns.chosen("time").stream().map(column -> ValueName.chosen(column, false)),
                        columns.chosen("bandwidth").stream().map(column -> ValueName.chosen(column, true)))
                .toList();
        List<ValueName> named = columns.left().stream()
                .flatMap(column -> ValueName.of(column).stream())
                .filter(name -> table.cells(name.column()).stream()
                        .anyMatch(cell -> cell.matches("[^:]*+") && cell.matches("\\.?\\d.*")))
                .toList();
        List<ValueName> wanted = chosen.isEmpty() ? likeliest(named, columns) : chosen;
        Stream.concat(named.stream(), chosen.stream()).forEach(name -> columns.pass(name.column()));
        if (wanted.isEmpty()) {
            throw new InputException("no column holds the typical time or bandwidth of one transfer"
                    + (named.isEmpty() ? ". " : ", as " + Columns.listed(columns(named)) + " may not. ")
                    + columns.choice().advice("time"));
        }
        List<Column> passed = columns(named.stream()
                .filter(name -> chosen.isEmpty() && name.rank() < ValueName.NEVER && !wanted.contains(name))
                .toList());
        if (!passed.isEmpty()) {
            section.note("Not read, since another column's name fits better: " + Columns.listed(passed) + ". "
                    + columns.choice().advice("time"));
        }
        List<ValueColumn> times = new ArrayList<>();
        List<ValueColumn> all = new ArrayList<>();
        for (ValueName name :
                wanted.stream().sorted(Comparator.comparing(ValueName::isRate)).toList()) {
            if (name.isRate() && name.unit().isEmpty() && !times.isEmpty()) {
                section.note("Not read, since its unit is not understood: " + name.column() + ".");
                continue;
            }
            ValueColumn value = new ValueColumn(table, name);
            if (!name.isRate()
                    || !chosen.isEmpty()
                    || times.stream().noneMatch(time -> value.restates(time, table, sizes, columns))) {
                all.add(value);
                times.addAll(name.isRate() ? List.of() : List.of(value));
            }
        }
        return all;
    }

    /** Of times and of bandwidths, the best under each label. One with no label beats those that have one. */
    private static List<ValueName> likeliest(List<ValueName> named, Columns columns) {
        int limit = named.stream().anyMatch(name -> name.rank() < ValueName.DOUBTFUL)
                ? ValueName.DOUBTFUL
                : ValueName.NEVER;
        Map<List<Object>, List<ValueName>> kinds = named.stream()
                .filter(name -> name.rank() < limit)
                .collect(Collectors.groupingBy(
                        name -> List.of(name.isRate(), name.label()), LinkedHashMap::new, Collectors.toList()));
        List<ValueName> likeliest = new ArrayList<>();
        for (List<ValueName> alike : kinds.values()) {
            ValueName first = alike.get(0);
            int best = alike.stream().mapToInt(ValueName::rank).min().orElseThrow();
            if (first.label().isEmpty()
                    || Wording.isKnown(first.label())
                    || !kinds.containsKey(List.of(first.isRate(), ""))) {
                List<ValueName> equals =
                        alike.stream().filter(name -> name.rank() == best).toList();
                columns.takeOneOf(columns(equals), first.isRate() ? "bandwidth" : "time");
                likeliest.add(equals.get(0));
            }
        }
        return likeliest;
    }

    private static List<Column> columns(List<ValueName> names) {
        return names.stream().map(ValueName::column).toList();
    }

    private boolean restates(ValueColumn time, DelimitedTable table, ByteColumn sizes, Columns columns) {
        Map<Long, Double> factors = new HashMap<>();
        for (DelimitedTable.Row row :
                table.rows().subList(0, Math.min(ROWS_COMPARED, table.rows().size()))) {
            try {
                long size = sizes.bytes(row);
                double factor = time.nanos(row, size) / nanos(row, size);
                if (factor > 0 && Double.isFinite(factor)) {
                    factors.putIfAbsent(size, factor);
                }
            } catch (InputException listedLater) {
                // The row is left out when the curves are read.
            }
        }
        double atLargest = factors.entrySet().stream()
                .max(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .orElse(1.0);
        if (atLargest > WHOLE_RUN
                && time.name.unit().equals("s")
                && time.name.label().equals(name.label())) {
            throw new InputException(
                    "the columns " + time.name.column() + " and " + name.column() + " disagree, as if one were the"
                            + " time of a whole run. " + columns.choice().advice("bandwidth"));
        }
        return new Median()
                        .evaluate(factors.values().stream()
                                .mapToDouble(factor -> Math.abs(Math.log(factor)))
                                .toArray())
                < Math.log(SAME);
    }

    ValueName name() {
        return name;
    }

    String cell(DelimitedTable.Row row) {
        return row.cell(name.column());
    }

    /** As the column gives it, before any halving of a round trip. */
    double nanos(DelimitedTable.Row row, long sizeBytes) {
        String figure = figures.plain(cell(row));
        String quantity = !figure.isEmpty() && Character.isLetter(figure.charAt(figure.length() - 1))
                ? figure
                : figure + " " + name.unit();
        return name.isRate() ? sizeBytes / Bandwidths.parse(quantity) : Times.parse(quantity);
    }

    /** Whether a row's figure has lost its end: it is shorter than the one above, and has lost its places or its scale. */
    boolean isCutShortOf(DelimitedTable.Row row, DelimitedTable.Row above) {
        double ratio = figures.number(cell(row)) / figures.number(cell(above));
        boolean lostPlaces = cell(above).matches("\\d+[.,]\\d+0") && cell(row).matches("\\d+[.,]?");
        return name.column().index() == row.cells().size() - 1
                && (lostPlaces || (cell(row).length() < cell(above).length() && (ratio < 0.5 || ratio > 1e3)));
    }
}
