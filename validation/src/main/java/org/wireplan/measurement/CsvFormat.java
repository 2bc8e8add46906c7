package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.wireplan.input.InputException;
import org.wireplan.measurement.CsvHeader.Column;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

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
        CsvFigures figures = new CsvFigures(header, List.copyOf(rows.values()));
        List<Integer> labels = labelColumns(header, List.copyOf(rows.values()));
        if (!header.has(Column.OPERATION)) {
            section.note("There is no op column, so the operation is taken as a send.");
        }
        Map<Series, List<Point>> curves = new LinkedHashMap<>();
        Map<String, List<Integer>> problems = new LinkedHashMap<>();
        rows.forEach((at, row) -> {
            section.use(at);
            try {
                Point point = point(header, figures, row);
                Series series = new Series(label(header, labels, row), experiment(section, header, figures, row));
                curves.computeIfAbsent(series, key -> new ArrayList<>()).add(point);
            } catch (InputException e) {
                String problem = problems.size() < MOST_PROBLEMS
                                || problems.containsKey(e.problems().get(0))
                        ? e.problems().get(0)
                        : "this row cannot be read either.";
                problems.computeIfAbsent(problem, key -> new ArrayList<>()).add(at);
            }
        });
        problems.forEach((problem, lines) ->
                section.log().skip(lines.get(0), problem + (lines.size() > 1 ? " (" + lines.size() + " rows)" : "")));
        curves.forEach((series, points) -> section.add(Tool.CSV, series.label(), series.experiment(), points));
        if (rows.isEmpty()) {
            section.add(Tool.CSV, "the table", CsvKinds.parse(""), List.of());
        }
    }

    private static Map<Integer, List<String>> rows(Section section, CsvHeader header) {
        Map<Integer, List<String>> rows = new LinkedHashMap<>();
        for (int at = section.firstRow(); at < section.end(); at++) {
            String line = section.log().line(at);
            if (!line.startsWith("#") && line.chars().anyMatch(Character::isDigit)) {
                rows.put(at, header.split(line));
            }
        }
        return rows;
    }

    /** Columns of the user's own that name a few series, such as a transport. Remarks and time stamps name none. */
    private static List<Integer> labelColumns(CsvHeader header, List<List<String>> rows) {
        return IntStream.range(0, header.names().size())
                .filter(column -> !header.columns().containsValue(column))
                .filter(column -> {
                    List<String> cells = rows.stream()
                            .filter(row -> column < row.size()
                                    && header.cell(row, Column.SIZE).matches("\\d.*"))
                            .map(row -> row.get(column))
                            .toList();
                    long distinct = cells.stream().distinct().count();
                    return distinct > 1
                            && 2 * distinct <= cells.size()
                            && cells.stream().allMatch(cell -> cell.matches("\\p{L}.*"));
                })
                .boxed()
                .toList();
    }

    private static String label(CsvHeader header, List<Integer> labels, List<String> row) {
        List<String> words = new ArrayList<>();
        String op = header.cell(row, Column.OPERATION).toLowerCase(Locale.ROOT);
        words.add(op.isEmpty() ? "send" : op);
        labels.stream().filter(column -> column < row.size()).forEach(column -> words.add(row.get(column)));
        return String.join(" ", words);
    }

    private static Point point(CsvHeader header, CsvFigures figures, List<String> row) {
        if (row.stream().skip(header.names().size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new InputException("the row has more cells than the header. Put a figure with a comma in quotes.");
        }
        if (!header.cell(row, Column.SIZE).matches(".*\\d.*")) {
            throw new InputException("the row has no size.");
        }
        long size = figures.whole(row, Column.SIZE);
        return Optional.ofNullable(Row.point((double) size, figures.nanos(row, size)))
                .orElseThrow(() -> new InputException("a time must be above 0, and a size at most 1 TiB."));
    }

    private static Experiment experiment(Section section, CsvHeader header, CsvFigures figures, List<String> row) {
        Experiment kind = CsvKinds.parse(header.cell(row, Column.OPERATION));
        if (kind.op() == OperationKind.BARRIER) {
            throw new InputException("a barrier is a collective, and only transfers between two ranks are read.");
        }
        String goal = header.cell(row, Column.GOAL);
        if (!goal.isEmpty() || (figures.isBandwidth() && kind.activity() == Experiment.Activity.OPERATION)) {
            kind = kind.withGoal(goal.isEmpty() ? Goal.THROUGHPUT : Goal.parse(goal));
        }
        String memory = header.cell(row, Column.MEMORY);
        if (!memory.isEmpty()) {
            kind = kind.withMemory(Memory.parse(memory), Memory.parse(memory));
        }
        long block = figures.whole(row, Column.BLOCK);
        if (block > 0 && block < figures.whole(row, Column.SIZE)) {
            kind = kind.withBlocks(blocks(section, block, figures.whole(row, Column.STRIDE)));
        }
        long reuse =
                header.cell(row, Column.REUSE).matches("(?i)registered|inf") ? 0 : figures.whole(row, Column.REUSE);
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
            Section section, CsvHeader header, CsvFigures figures, List<String> row, Experiment kind) {
        String protocol = header.cell(row, Column.PROTOCOL).toLowerCase(Locale.ROOT);
        if (protocol.contains(" ")) {
            section.note("The protocol column is not in Wireplan's names, so it is not used.");
        }
        boolean named = !protocol.matches("|-|auto|best|default|.* .*");
        return new Forced(
                named ? protocol : kind.forced().protocol(),
                figures.whole(row, Column.FRAGMENT),
                kind.goal() == Goal.THROUGHPUT ? 0 : (int) Math.min(figures.whole(row, Column.WINDOW), 1 << 20),
                kind.forced().descriptorBlocks());
    }
}
