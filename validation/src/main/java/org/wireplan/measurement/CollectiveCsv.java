package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.table.ByteColumn;
import org.wireplan.input.table.ByteUnit;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Header;
import org.wireplan.input.table.Meaning;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Counts;

/** A table with a row for each measured collective: its name, ranks, size and time, and perhaps its algorithm. */
final class CollectiveCsv implements Format {
    private static final Meaning COLLECTIVE = Meaning.of("collective", "collective|coll");
    private static final Meaning RANKS = Meaning.of("ranks", "(?:n|num )?(?:ranks|procs|processes)|np|comm size");
    private static final Meaning PER_NODE =
            Meaning.of("ranks per node", "(?:ranks|procs|processes|tasks) per node|ppn");
    private static final Meaning ALGORITHM = Meaning.of("algorithm", "algorithm|algo", "algorithm id");
    private static final Meaning SEGMENT = Meaning.of("segment", "segment(?: ?size)?" + ByteUnit.SUFFIX);
    private static final Meaning LIBRARY = Meaning.of("library", "library|mpi");
    private static final Meaning MACHINE = Meaning.of("machine", "machine|system|cluster");
    private static final Meaning DATATYPE = Meaning.of("datatype", "datatype|dtype");
    private static final Meaning MEMORY = Meaning.of("memory", "memory");

    @Override
    public boolean opens(String line) {
        return header(0, line).isPresent();
    }

    @Override
    public void read(Section section) {
        Log log = section.log();
        Header header = header(section.firstRow(), log.lines().get(section.firstRow() - 1))
                .orElseThrow();
        DelimitedTable table = DelimitedTable.under(header, log.file(), log.lines(), section.end());
        table.rows().forEach(row -> section.use(row.line() - 1));
        if (table.rows().isEmpty()) {
            section.skipEmpty("the table");
            return;
        }
        try {
            read(table, section);
        } catch (InputException e) {
            log.skip(header.line() - 1, e.problems().get(0));
        }
    }

    private static Optional<Header> header(int line, String text) {
        return !text.toLowerCase(Locale.ROOT).contains("coll")
                ? Optional.empty()
                : Header.readings(line, text).stream()
                        .filter(header -> header.hasNoFigures()
                                && Columns.count(header, ColumnChoice.NONE, COLLECTIVE, RANKS) == 2)
                        .findFirst();
    }

    private static void read(DelimitedTable table, Section section) {
        Log log = section.log();
        Columns columns = new Columns(table, log.options().columns());
        Column collective = columns.require(COLLECTIVE);
        Column ranks = columns.require(RANKS);
        Map<Meaning, Optional<Column>> others = Stream.of(
                        PER_NODE, ALGORITHM, SEGMENT, LIBRARY, MACHINE, DATATYPE, MEMORY)
                .collect(Collectors.toMap(meaning -> meaning, columns::take));
        BiFunction<DelimitedTable.Row, Meaning, Optional<String>> cell =
                (row, meaning) -> Optional.of(row.cell(others.getOrDefault(meaning, Optional.empty())))
                        .filter(text -> !text.isEmpty());
        if (table.rows().stream()
                        .flatMap(row -> cell.apply(row, MACHINE).stream())
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                > 1) {
            throw new InputException("its rows are of several machines, and a profile is of one. Split the table.");
        }
        Optional<ByteColumn> segments =
                others.getOrDefault(SEGMENT, Optional.empty()).map(column -> new ByteColumn(table, column));
        ByteColumn sizes = new ByteColumn(table, columns.require(Meaning.SIZE));
        List<ValueColumn> values = ValueColumn.of(table, columns, sizes, section);
        if (values.size() > 1 || values.get(0).name().isRate()) {
            throw new InputException("a table of collectives needs one column of times. "
                    + columns.choice().advice("time"));
        }
        if (others.getOrDefault(PER_NODE, Optional.empty()).isEmpty()) {
            section.note("There is no column ranks_per_node, so each rank is taken to have a node of its own.");
        }
        for (DelimitedTable.Row row : table.rows()) {
            try {
                table.checkShape(row);
                boolean isLast = table.rows().size() > 1
                        && row.equals(table.rows().get(table.rows().size() - 1));
                if (isLast
                        && log.breaksOffIn(row.line() - 1)
                        && values.get(0)
                                .isCutShortOf(row, table.rows().get(table.rows().size() - 2))) {
                    throw new InputException(
                            "the file breaks off in this row, so its time may be cut short. If it is whole, end the line.");
                }
                OperationKind kind = CollectiveLog.kind(row.cell(collective).replaceFirst("(?i)^MPI_", ""))
                        .orElseThrow(() -> new InputException(
                                Log.quote(row.cell(collective)) + " is no collective that Wireplan models."));
                Memory memory = cell.apply(row, MEMORY).map(Memory::parse).orElse(Memory.HOST);
                Operation plain = Operation.of(kind, sizes.bytes(row))
                        .withMemory(memory, memory)
                        .withRanks(
                                count(row.cell(ranks)),
                                cell.apply(row, PER_NODE)
                                        .map(CollectiveCsv::count)
                                        .orElse(1));
                Operation op = cell.apply(row, DATATYPE)
                        .map(TypeNames::parse)
                        .map(plain::withDatatype)
                        .orElse(plain)
                        .checked();
                double nanos = values.get(0).nanos(row, op.sizeBytes());
                if (!(nanos > 0)) {
                    throw new InputException("the row does not give a time above 0.");
                }
                log.add(new CollectiveTime(
                        log.file(),
                        row.line(),
                        op,
                        cell.apply(row, LIBRARY).map(CollectiveCsv::library),
                        cell.apply(row, ALGORITHM)
                                .filter(name -> !name.matches("(?i)default|auto|0"))
                                .orElse(""),
                        cell.apply(row, SEGMENT)
                                .flatMap(any -> segments)
                                .map(column -> column.bytes(row))
                                .orElse(0L),
                        Map.of(),
                        nanos,
                        section.notes()));
            } catch (InputException e) {
                log.skip(row.line() - 1, e.problems().get(0));
            }
        }
    }

    private static int count(String text) {
        long count = Counts.parse(Figures.ungrouped(text)).orElse(0);
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw new InputException(Log.quote(text) + " is not a count of ranks.");
        }
        return (int) count;
    }

    /** A version may follow its name. */
    private static Library library(String text) {
        return Library.parse(
                text.replaceFirst("[-_/ ]?v?\\d[\\w.]*$", "").strip().replace(' ', '-'));
    }
}
