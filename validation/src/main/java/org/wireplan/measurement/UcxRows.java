package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Header;

/** The rows under a header of {@code ucx_perftest}: its own table, or its CSV, which a spreadsheet may have saved again. */
final class UcxRows {
    private static final int FIGURES = 8;
    private static final Pattern MARKS = Pattern.compile("^Final:|\\[thread \\d+]");
    private static final Predicate<String> ROW_LIKE =
            Pattern.compile("[\\w:]++\\h++\\d++\\h++\\d++\\.\\d.*").asMatchPredicate();

    private UcxRows() {}

    /** Those up to the next command. Rows that are damaged are listed as skipped. */
    static List<UcxResult> of(Section section) {
        Log log = section.log();
        int end = IntStream.range(section.firstRow(), section.end())
                .filter(at -> log.line(at).matches(".*ucx_perftest\\h.*"))
                .findFirst()
                .orElse(section.end());
        List<UcxResult> results = section.header().startsWith("|") ? inATable(section, end) : inCsv(section, end);
        results.forEach(result -> section.use(result.index()));
        return results;
    }

    private static List<UcxResult> inATable(Section section, int end) {
        List<UcxResult> results = new ArrayList<>();
        String runName = "";
        for (int at = section.firstRow(); at < end; at++) {
            String line = section.log().line(at);
            // Without -f, a batch line's name stands in a rule above its rows.
            if (line.matches("\\+-*+\\w.*")) {
                runName = line.replaceAll("^\\+-*+|(?<![-+])[-+]++$", "");
            }
            // The commas are the thousands marks of -N.
            Row row = new Row(
                    MARKS.matcher(line).replaceFirst("").replace(",", "").strip());
            int first = row.width() - FIGURES;
            if (IntStream.range(first, row.width())
                    .allMatch(column -> !Double.isNaN(row.at(column))
                            && row.cell(column).contains(".") == (column > first && column < first + 6))) {
                String name = IntStream.range(0, first).mapToObj(row::cell).collect(Collectors.joining(" "));
                results.add(result(
                        at, first == 0 ? runName : name, line.startsWith("Final:"), column -> row.at(first + column)));
            } else if (!section.log().isUsed(at) && ROW_LIKE.test(line)) {
                section.skipLine(at, "is not a whole row of eight figures");
            }
        }
        return results;
    }

    private static List<UcxResult> inCsv(Section section, int end) {
        Log log = section.log();
        Optional<Header> header = Header.readings(section.firstRow(), section.header()).stream()
                .filter(each -> firstFigure(each) >= 0 && firstFigure(each) + FIGURES <= each.width())
                .findFirst();
        if (header.isEmpty()) {
            return List.of();
        }
        DelimitedTable table = DelimitedTable.under(header.get(), log.file(), log.lines(), end);
        int first = firstFigure(header.get());
        List<Column> columns = header.get().columns().subList(first, first + FIGURES);
        List<Figures> figures = columns.stream()
                .map(column -> column.words().matches("iterations|\\w+ mr")
                        ? Figures.ofCounts(table, column)
                        : Figures.ofMeasures(table, column, false))
                .toList();
        List<UcxResult> results = new ArrayList<>();
        for (DelimitedTable.Row row : table.rows()) {
            int at = row.line() - 1;
            IntToDoubleFunction figure = column -> figures.get(column)
                    .number(MARKS.matcher(row.cell(columns.get(column)))
                            .replaceFirst("")
                            .strip());
            if (IntStream.range(0, FIGURES).mapToDouble(figure).noneMatch(Double::isNaN)) {
                results.add(result(at, String.join(" ", row.cells().subList(0, first)), false, figure));
            } else if (!log.isUsed(at)
                    && row.cells().stream().filter(Header.FIGURE).count() >= 2) {
                section.skipLine(at, "is not a whole row of eight figures");
            }
        }
        return results;
    }

    private static int firstFigure(Header header) {
        return header.columns().stream().map(Column::words).toList().indexOf("iterations");
    }

    private static UcxResult result(int index, String name, boolean isFinal, IntToDoubleFunction figure) {
        return new UcxResult(
                index,
                name,
                isFinal,
                figure.applyAsDouble(0),
                figure.applyAsDouble(1),
                figure.applyAsDouble(2),
                figure.applyAsDouble(3),
                figure.applyAsDouble(5),
                figure.applyAsDouble(7));
    }
}
