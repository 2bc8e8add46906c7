package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.Header;
import org.wireplan.input.table.Meaning;
import org.wireplan.input.table.Separator;

/** Finds a user's own table of sizes and times among a log's lines. */
final class CsvFormat implements Format {
    private static final Pattern SIZE_WORD = Pattern.compile("(?i)size|byte|len|payload|[kmg]i?b\\b");
    private static final int FURTHEST_FIRST_ROW = 20;

    @Override
    public boolean opens(String line) {
        return !headers(0, line, ColumnChoice.NONE).isEmpty();
    }

    @Override
    public boolean opens(Log log, int index) {
        return header(log, index).isPresent();
    }

    @Override
    public void read(Section section) {
        Log log = section.log();
        Header header = header(log, section.firstRow() - 1).orElseThrow();
        DelimitedTable table = withoutNoise(DelimitedTable.under(header, log.file(), log.lines(), section.end()));
        table.rows().forEach(row -> section.use(row.line() - 1));
        if (table.rows().isEmpty()) {
            section.skipEmpty("the table");
            return;
        }
        CsvCurves curves;
        try {
            curves = new CsvCurves(table, section);
        } catch (InputException e) {
            log.skip(header.line() - 1, e.problems().get(0));
            return;
        }
        curves.read();
    }

    /** The ways to read a line as names, among which are a size and a time or a bandwidth. */
    static List<Header> headers(int line, String text, ColumnChoice choice) {
        if (choice.of("size").isEmpty() ? !SIZE_WORD.matcher(text).find() : !LogReader.hasLetter(text)) {
            return List.of();
        }
        return Header.readings(line, text).stream()
                .distinct()
                .filter(header -> header.hasNoFigures() && Columns.count(header, choice, Meaning.SIZE) > 0)
                .filter(header -> header.columns().stream()
                        .anyMatch(column -> Columns.isChosen(column, "time", choice)
                                || Columns.isChosen(column, "bandwidth", choice)
                                || (!Meaning.SIZE.fits(column)
                                        && ValueName.of(column).isPresent())))
                .toList();
    }

    /** A sentence can have the same words, so a header needs a row that fits it, or else short names and a real separator. */
    private static Optional<Header> header(Log log, int index) {
        List<Header> readings =
                headers(index + 1, log.lines().get(index), log.options().columns());
        for (int at = index + 1; !readings.isEmpty() && at < Math.min(log.size(), index + FURTHEST_FIRST_ROW); at++) {
            String line = log.lines().get(at);
            Optional<Header> fitting =
                    readings.stream().filter(header -> header.heads(line)).findFirst();
            if (fitting.isPresent()) {
                return fitting;
            }
            if (!line.matches("[\\h,;:+=|-]*+")
                    && !(line.startsWith("#")
                            && headers(0, line, ColumnChoice.NONE).isEmpty())) {
                break;
            }
        }
        return readings.stream()
                .filter(header -> header.separator() != Separator.BLANK || header.width() == 2)
                .filter(header -> !log.line(index).startsWith("#"))
                .filter(header -> header.columns().stream()
                        .allMatch(column -> column.words().split(" ", -1).length < 4))
                .findFirst();
    }

    /** What follows the last line that could be a row is the job's output, and not the table's. */
    private static DelimitedTable withoutNoise(DelimitedTable table) {
        int end = table.rows().size();
        while (end > 0 && isNoise(table.rows().get(end - 1).cells(), table.header())) {
            end--;
        }
        return new DelimitedTable(table.file(), table.header(), table.rows().subList(0, end));
    }

    private static boolean isNoise(List<String> cells, Header header) {
        boolean isSentence = header.separator() == Separator.BLANK && cells.size() != header.width();
        return !cells.isEmpty()
                && cells.stream().limit(isSentence ? 1 : cells.size()).noneMatch(Header.FIGURE);
    }
}
