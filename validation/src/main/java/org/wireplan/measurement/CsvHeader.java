package org.wireplan.measurement;

import static org.wireplan.input.table.DelimitedTable.words;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wireplan.input.table.Separator;

/** What the columns of a user's own table mean, and the units in their names. */
record CsvHeader(Separator separator, List<String> names, Map<Column, Integer> columns, Map<Column, String> units) {
    private static final String SIZE_UNIT = "(?: in)?(?: ([kmg]i?b|b|bytes))?";
    /** A unit that was garbled on its way is still taken for one, so that it is refused. */
    private static final String TIME_UNIT =
            "(?: in)?(?: ?(?<![a-z])([num]?s|[num]?secs?|(?:nano|micro|milli)?seconds|\\S*\\P{ASCII}\\S*))?";

    private static final Pattern SIZE_WORD = Pattern.compile("(?i)size|byte|length|payload");

    /** In order of preference, where two names could mean the same. */
    enum Column {
        BLOCK("block(?: ?size| ?length)?" + SIZE_UNIT),
        STRIDE("stride" + SIZE_UNIT),
        FRAGMENT("fragment(?: size)?" + SIZE_UNIT),
        SIZE("(?:(?:message|msg|payload|transfer|data) ?)?(?:size|length|payload|n? ?bytes)" + SIZE_UNIT),
        TIME("(?:(?:avg|average|mean|median|typical|one way|measured|executed) )?"
                + "(?:time|latency|lat|t|median|mean|avg|average|duration|elapsed|executed|measured|(?=[num]s))"
                + "(?: (?:avg|mean|median))?" + TIME_UNIT),
        BANDWIDTH("(?:(?:avg|average|mean|median) )?(?:bandwidth|bw|throughput|(?=[kmg]i?b))(?: ?\\w+(?: s| sec)?)?"),
        OPERATION("op|operation|kind|test|benchmark"),
        PROTOCOL("protocol|family"),
        REUSE("reuse(?: count)?"),
        WINDOW("window"),
        GOAL("goal"),
        MEMORY("memory");

        private final Pattern name;

        Column(String name) {
            this.name = Pattern.compile(name);
        }
    }

    /** The header that this line is, if it names a size and a time or a bandwidth. */
    static Optional<CsvHeader> of(String line) {
        if (!SIZE_WORD.matcher(line).find()) {
            return Optional.empty();
        }
        return Stream.of(Separator.values())
                .map(separator -> of(line, separator))
                .filter(header -> header.has(Column.SIZE) && (header.has(Column.TIME) || header.has(Column.BANDWIDTH)))
                .filter(header -> header.separator != Separator.BLANK || header.columns.size() == header.names.size())
                .findFirst();
    }

    private static CsvHeader of(String line, Separator separator) {
        List<String> names = separator.names(line);
        Map<Column, Integer> columns = new EnumMap<>(Column.class);
        Map<Column, String> units = new EnumMap<>(Column.class);
        for (int index = 0; index < names.size(); index++) {
            String words = words(names.get(index));
            for (Column column : Column.values()) {
                Matcher name = column.name.matcher(words);
                if (!words.isEmpty() && name.matches()) {
                    if (columns.putIfAbsent(column, index) == null) {
                        units.put(column, unit(column, name, names.get(index)));
                    }
                    break;
                }
            }
        }
        // Beside another measure, a column of bare seconds is likelier to be the length of the whole run.
        OptionalInt seconds = IntStream.range(0, names.size())
                .filter(index -> words(names.get(index)).matches("secs?|(?:nano|micro|milli)?seconds"))
                .findFirst();
        if (seconds.isPresent() && !columns.containsKey(Column.TIME) && !columns.containsKey(Column.BANDWIDTH)) {
            columns.put(Column.TIME, seconds.getAsInt());
            units.put(Column.TIME, words(names.get(seconds.getAsInt())));
        }
        return new CsvHeader(separator, names, columns, units);
    }

    private static String unit(Column column, Matcher name, String written) {
        if (column == Column.BANDWIDTH) {
            // Only here does letter case matter: Gb is not GB.
            Matcher rate = Pattern.compile("([kKMG]i?(?:[Bb]it|[Bb]ytes?|[Bb]))(?:[/_]s|ps)")
                    .matcher(written);
            return rate.find() ? rate.group(1) + "/s" : "";
        }
        return name.groupCount() == 0 || name.group(1) == null ? "" : name.group(1);
    }

    boolean has(Column column) {
        return columns.containsKey(column);
    }

    /** A row's cell, or nothing where the row or the table lacks it. */
    String cell(List<String> row, Column column) {
        int index = columns.getOrDefault(column, -1);
        return index >= 0 && index < row.size() ? row.get(index) : "";
    }

    String unit(Column column) {
        return units.getOrDefault(column, "");
    }

    Column measure() {
        return has(Column.TIME) ? Column.TIME : Column.BANDWIDTH;
    }
}
