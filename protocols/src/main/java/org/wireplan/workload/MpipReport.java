package org.wireplan.workload;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.printed.PrintedLines;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Header;
import org.wireplan.input.table.Meaning;

/** Reads the counts and mean sizes of the call sites in a report of the profiler mpiP. */
final class MpipReport {
    private static final Pattern TRACE = Pattern.compile("@(?:\\hmpiP|---\\h(?:Aggregate|Callsite)\\h)");

    /** Sends, then one-sided calls. Of each, the table of all sites goes before that of the top twenty. */
    private static final List<List<String>> SECTIONS = List.of(
            List.of("Callsite Message Sent statistics (all,", "Aggregate Sent Message Size"),
            List.of("Callsite RMA statistics (all,", "Aggregate RMA Origin Size"));

    private static final int TOP = 20;

    private MpipReport() {}

    static boolean isOne(TextFile file) {
        return TRACE.matcher(file.text()).find();
    }

    static void read(TextFile file, Histogram histogram) {
        List<String> lines = new PrintedLines(file.lines(), line -> line.startsWith("@--- ")).lines();
        List<DelimitedTable> tables = SECTIONS.stream()
                .flatMap(titles -> titles.stream()
                        .flatMap(title -> table(file.name(), lines, title).stream())
                        .limit(1))
                .toList();
        if (tables.isEmpty()) {
            throw new InputException(
                    file.name() + " is a report of mpiP, but lacks its table \"Aggregate Sent Message Size\".");
        }
        histogram.note("mpiP gives each call site's mean size, and its count over all ranks. The step is their sum.");
        tables.forEach(table -> add(table, histogram));
    }

    private static Optional<DelimitedTable> table(String file, List<String> lines, String title) {
        int start = next(lines, 0, "@--- " + title);
        int end = next(lines, start + 1, "@");
        return IntStream.range(Math.min(start + 1, end), Math.min(start + 4, end))
                .boxed()
                .flatMap(at -> Header.readings(at + 1, lines.get(at)).stream())
                .filter(header -> header.names().contains("Count"))
                .findFirst()
                .map(header -> DelimitedTable.under(header, file, lines, end));
    }

    private static int next(List<String> lines, int from, String start) {
        return IntStream.range(from, lines.size())
                .filter(at -> lines.get(at).stripLeading().startsWith(start))
                .findFirst()
                .orElse(lines.size());
    }

    private static void add(DelimitedTable table, Histogram histogram) {
        Columns columns = new Columns(table, ColumnChoice.NONE);
        List<Column> read = InputException.placed(
                table.place(),
                () -> List.of(
                        columns.require(Meaning.of("op", "call|name")),
                        columns.require(Meaning.of("count", "count")),
                        columns.require(Meaning.of("size", "avrg|mean"))));
        // A row for all ranks follows those of each.
        Optional<Column> rank = columns.best(Meaning.of("rank", "rank")).stream()
                .filter(column -> table.cells(column).contains("*"))
                .findFirst();
        if (!table.header().names().contains("Rank") && table.rows().size() >= TOP) {
            histogram.note(
                    "The report lists only the twenty call sites that move most bytes, so small messages may be missing.");
        }
        table.forEach(row -> {
            String call = row.cell(read.get(0));
            if (rank.isEmpty() || row.cell(rank).equals("*")) {
                Histogram.whyLeftOut("MPI_" + call)
                        .ifPresentOrElse(
                                why -> histogram.leaveOut(row.line(), why),
                                () -> histogram.addAbout(
                                        histogram.kind(Optional.of(call)),
                                        Numbers.amount(row.cell(read.get(2))),
                                        Numbers.amount(row.cell(read.get(1)))));
            }
        });
    }
}
