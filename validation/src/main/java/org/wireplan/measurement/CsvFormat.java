package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Separator;
import org.wireplan.measurement.CsvHeader.Column;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Times;

/** A user's own table of sizes and times. Rows that differ in any condition or label are curves of their own. */
final class CsvFormat implements Format {
    private static final int MOST_PROBLEMS = 10;

    private record Series(String label, Experiment experiment) {}

    @Override
    public boolean opens(String line) {
        return CsvHeader.of(line).isPresent();
    }

    @Override
    public void read(Section section) {
        CsvHeader header = CsvHeader.of(section.header()).orElseThrow();
        Map<Integer, List<String>> rows = rows(section, header);
        if (rows.isEmpty()) {
            section.skipEmpty("the table");
            return;
        }
        if (!header.has(Column.OPERATION)) {
            section.note("There is no op column, so the operation is taken as a send.");
        }
        curves(section, header, rows)
                .forEach((series, points) -> section.add(Tool.CSV, series.label(), series.experiment(), points));
    }

    private static Map<Series, List<Point>> curves(Section section, CsvHeader header, Map<Integer, List<String>> rows) {
        Figures sizes = Figures.ofCounts(cells(header, Column.SIZE, rows.values()), header.separator());
        Figures measures = Figures.ofMeasures(cells(header, header.measure(), rows.values()), header.separator());
        CsvLabels labels = new CsvLabels(header, List.copyOf(rows.values()));
        Map<Series, List<Point>> curves = new LinkedHashMap<>();
        Map<List<Object>, List<String>> firstOfSize = new HashMap<>();
        Map<String, List<Integer>> problems = new LinkedHashMap<>();
        rows.forEach((at, row) -> {
            section.use(at);
            try {
                Point point = point(header, sizes, measures, row);
                Series series = new Series(labels.of(row), experiment(section, header, sizes, row));
                curves.computeIfAbsent(series, key -> new ArrayList<>()).add(point);
                List<String> first = firstOfSize.computeIfAbsent(List.of(series, point.sizeBytes()), key -> row);
                labels.differences(first, row)
                        .forEach(column -> section.note("Rows of one size that differ in " + Log.quote(column)
                                + " are taken as repeats, and become their median."));
            } catch (InputException e) {
                String problem = e.problems().get(0);
                boolean listed = problems.size() < MOST_PROBLEMS || problems.containsKey(problem);
                problems.computeIfAbsent(listed ? problem : "this row cannot be read either.", key -> new ArrayList<>())
                        .add(at);
            }
        });
        problems.forEach((problem, lines) ->
                section.log().skip(lines.get(0), problem + (lines.size() > 1 ? " (" + lines.size() + " rows)" : "")));
        return curves;
    }

    /** A first cell that is a time stamp, or is empty before a tab, looks like a launcher's prefix, but is none. */
    private static Map<Integer, List<String>> rows(Section section, CsvHeader header) {
        Log log = section.log();
        boolean bare = log.withPrefixes(section.firstRow() - 1).stripTrailing().equals(section.header());
        int width = header.names().size();
        Map<Integer, List<String>> rows = new LinkedHashMap<>();
        for (int at = section.firstRow(); at < section.end(); at++) {
            List<String> cells = header.separator().cellsOrNone(log.line(at));
            if (cells.isEmpty() && log.line(at).matches("[^#].*\".*")) {
                section.use(at);
                log.skip(at, "a quote is not closed, or text follows the closing one.");
            }
            if (bare && cells.size() < width && header.separator() != Separator.BLANK) {
                List<String> whole = header.separator().cellsOrNone(log.withPrefixes(at));
                cells = whole.size() > cells.size() ? whole : cells;
            }
            if (!log.line(at).startsWith("#") && String.join("", cells).chars().anyMatch(Character::isDigit)) {
                rows.put(at, cells);
            }
        }
        return rows;
    }

    private static Point point(CsvHeader header, Figures figures, Figures measures, List<String> row) {
        new DelimitedTable.Row(0, row).checkWidth(header.names().size());
        if (row.get(0).matches("(?i)(?:grand )?total:?|sum:?")) {
            throw new InputException("a total is no measurement.");
        }
        if (!header.cell(row, Column.SIZE).matches(".*\\d.*")) {
            throw new InputException("the row has no size.");
        }
        long size = whole(header, figures, row, Column.SIZE);
        return Optional.ofNullable(Row.point((double) size, nanos(header, measures, row, size)))
                .orElseThrow(() -> new InputException("a time must be above 0, and a size at most 1 TiB."));
    }

    private static List<String> cells(CsvHeader header, Column column, Collection<List<String>> rows) {
        return rows.stream().map(row -> header.cell(row, column)).toList();
    }

    /** A size or a count; 0 for an empty cell. */
    private static long whole(CsvHeader header, Figures figures, List<String> row, Column column) {
        String cell = header.cell(row, column);
        return cell.isEmpty() || cell.equals("-") ? 0 : figures.bytes(cell, header.unit(column));
    }

    private static double nanos(CsvHeader header, Figures figures, List<String> row, long sizeBytes) {
        Column measure = header.measure();
        String figure = figures.plain(header.cell(row, measure));
        boolean isBare = !Double.isNaN(Row.number(figure));
        if (isBare && header.unit(measure).isEmpty()) {
            throw new InputException(Log.quote(header.cell(header.names(), measure)) + " has no unit. Head the column "
                    + (measure == Column.BANDWIDTH ? "\"bandwidth (MB/s)\"" : "time_us or time_ns")
                    + ", or write the unit in each cell.");
        }
        String quantity = isBare ? figure + " " + header.unit(measure) : figure;
        return measure == Column.BANDWIDTH ? sizeBytes / Bandwidths.parse(quantity) : Times.parse(quantity);
    }

    private static Experiment experiment(Section section, CsvHeader header, Figures figures, List<String> row) {
        Experiment kind = CsvKinds.parse(header.cell(row, Column.OPERATION));
        if (kind.op() == OperationKind.BARRIER) {
            throw new InputException("a barrier is a collective, and only transfers between two ranks are read.");
        }
        String goal = header.cell(row, Column.GOAL);
        if (!goal.isEmpty()
                || (header.measure() == Column.BANDWIDTH && kind.activity() == Experiment.Activity.OPERATION)) {
            kind = kind.withGoal(goal.isEmpty() ? Goal.THROUGHPUT : Goal.parse(goal));
        }
        String memory = header.cell(row, Column.MEMORY);
        if (!memory.isEmpty()) {
            kind = kind.withMemory(Memory.parse(memory), Memory.parse(memory));
        }
        long block = whole(header, figures, row, Column.BLOCK);
        if (block > 0 && block < whole(header, figures, row, Column.SIZE)) {
            kind = kind.withBlocks(blocks(section, block, whole(header, figures, row, Column.STRIDE)));
        }
        long reuse = header.cell(row, Column.REUSE).matches("(?i)registered|inf")
                ? 0
                : whole(header, figures, row, Column.REUSE);
        return kind.withReuse(reuse > 0 ? reuse : kind.reuse()).withForced(forced(section, header, figures, row, kind));
    }

    private static Blocks blocks(Section section, long block, long stride) {
        if (stride == 0) {
            section.note("No stride is given, so blocks are taken to lie at twice their size.");
        } else if (stride < block) {
            throw new InputException("the block is longer than its stride.");
        }
        return new Blocks(block, stride == 0 ? 2 * block : stride);
    }

    private static Forced forced(
            Section section, CsvHeader header, Figures figures, List<String> row, Experiment kind) {
        String protocol = header.cell(row, Column.PROTOCOL).toLowerCase(Locale.ROOT);
        if (protocol.contains(" ")) {
            section.note("The protocol column is not in Wireplan's names, so it is not used.");
        }
        boolean named = !protocol.matches("|-|auto|best|default|.* .*");
        return new Forced(
                named ? protocol : kind.forced().protocol(),
                whole(header, figures, row, Column.FRAGMENT),
                kind.goal() == Goal.THROUGHPUT
                        ? 0
                        : (int) Math.min(whole(header, figures, row, Column.WINDOW), 1 << 20),
                kind.forced().descriptorBlocks());
    }
}
