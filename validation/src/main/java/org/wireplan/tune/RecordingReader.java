package org.wireplan.tune;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.input.table.DelimitedTable.Row;
import org.wireplan.input.table.Figures;
import org.wireplan.input.table.Header;
import org.wireplan.tune.Measurement.Phase;
import org.wireplan.words.Nearest;
import org.wireplan.words.Words;

/** Reads saved measurements, as one recording for each transport. docs/tuning.md describes the columns. */
final class RecordingReader {
    private static final List<String> REQUIRED =
            List.of("transport", "test", "variant", "env", "size_bytes", "repeat", "latency_us");

    /** Tests that sweeps hold beside ours, and that no setting here affects. */
    private static final List<String> OTHER_TESTS = List.of("acc", "fetch_and_op");

    private static final long LARGEST = 1L << 40;

    private record Key(String transport, Scenario scenario, Settings settings) {}

    private final Map<String, Recording> recordings = new LinkedHashMap<>();
    private final Map<String, String> baselines = new HashMap<>();
    private final Map<Key, TreeMap<Long, String>> protocols = new LinkedHashMap<>();

    private final Map<String, Column> columns = new HashMap<>();
    private final int width;
    private final Figures latencies;

    private RecordingReader(DelimitedTable table) {
        List<String> problems = new ArrayList<>();
        for (Column column : table.header().columns()) {
            Column first = columns.putIfAbsent(column.words().replace(' ', '_'), column);
            if (first != null && !column.words().isEmpty()) {
                problems.add("the columns " + (first.index() + 1) + " and " + (column.index() + 1) + " are both named "
                        + column + ".");
            }
        }
        REQUIRED.stream()
                .filter(name -> !columns.containsKey(name))
                .forEach(name -> problems.add("the column " + name + " is missing."
                        + Nearest.to(name, columns.keySet())
                                .map(near -> " Is it " + near + "?")
                                .orElse("")));
        if (!problems.isEmpty()) {
            throw new InputException(problems).at(table.place());
        }
        width = table.header().width();
        latencies = Figures.ofMeasures(table, Objects.requireNonNull(columns.get("latency_us")), false);
    }

    static List<Recording> read(TextFile file) {
        DelimitedTable table = DelimitedTable.find(file, RecordingReader::required)
                .filter(found -> required(found.header()) > 0)
                .orElseThrow(() -> new InputException(
                        file.name() + " is not a file of measurements: expected a CSV header with the columns "
                                + String.join(", ", REQUIRED) + "."));
        RecordingReader reader = new RecordingReader(table);
        for (Row row : table.rows()) {
            if (reader.word(row, "variant").equals(RecordingWriter.DEFAULT_VARIANT)) {
                reader.baselines.putIfAbsent(reader.word(row, "transport"), reader.text(row, "env"));
            }
        }
        table.forEach(reader::add);
        if (reader.recordings.isEmpty()) {
            throw new InputException(file.name() + " has a header but no measurements that can be tuned.");
        }
        reader.protocols.forEach((key, starts) ->
                reader.recording(key.transport()).add(key.scenario(), key.settings(), table(key, starts)));
        return List.copyOf(reader.recordings.values());
    }

    private static int required(Header header) {
        return (int) header.columns().stream()
                .filter(column -> REQUIRED.contains(column.words().replace(' ', '_')))
                .count();
    }

    private void add(Row row) {
        if (row.cells().size() < width) {
            throw new InputException("the row has " + row.cells().size() + " cells, and the header " + width + ".");
        }
        if (OTHER_TESTS.contains(word(row, "test"))) {
            return;
        }
        String transport = word(row, "transport");
        TuneRequest.checkTransport(transport);
        Settings baseline = Settings.parse(baselines.getOrDefault(transport, ""));
        Key key = new Key(
                transport, scenario(row), Settings.parse(text(row, "env")).beyond(baseline));
        if (word(row, "phase").equals(RecordingWriter.TABLE_PHASE)) {
            note(key, whole(row, "size_bytes", 0, Long.MAX_VALUE), text(row, "protocol"));
            return;
        }
        if (text(row, "data_ok").equals("0")) {
            throw new InputException("data_ok is 0: this run delivered wrong bytes. Remove the row.");
        }
        Shape shape = shape(row);
        if (key.scenario().space().counts(shape) || trial(row, key).phase() == Phase.CONFIRM) {
            Measurement point = new Measurement(
                    trial(row, key),
                    shape,
                    protocol(row, key, shape),
                    1000 * number("latency_us", latencies.plain(text(row, "latency_us")), 1e-6, 1e12));
            recording(transport).add(point);
            note(key, shape.blockBytes(), point.protocol());
        }
    }

    private void note(Key key, long size, String protocol) {
        protocols.computeIfAbsent(key, unused -> new TreeMap<>()).putIfAbsent(size, protocol);
    }

    private Recording recording(String transport) {
        return recordings.computeIfAbsent(transport, Recording::new);
    }

    private Scenario scenario(Row row) {
        return Scenario.ofTest(text(row, "test"))
                .orElseThrow(
                        () -> new InputException(
                                "test is \"" + text(row, "test") + "\". Expected tag_lat, tag_bw,"
                                        + " ucp_put_lat, ucp_put_bw, ucp_get, ucp_get_bw, put, put_bw, get, get_bw, send or send_bw, the last six also after ompi_."));
    }

    private Measurement.Trial trial(Row row, Key key) {
        Phase phase = text(row, "phase").isEmpty()
                ? Phase.SEARCH
                : Words.parse(text(row, "phase"), "a phase", Phase.class, Map.of());
        boolean control = word(row, "variant").equals(RecordingWriter.CONTROL_VARIANT);
        return new Measurement.Trial(
                key.scenario(), phase, key.settings(), control, (int) whole(row, "repeat", 0, 1000));
    }

    private Shape shape(Row row) {
        long bytes = whole(row, "size_bytes", 1, LARGEST);
        Map<String, Shape.Striding> aliases =
                Map.of("", Shape.Striding.CONTIGUOUS, "contig", Shape.Striding.CONTIGUOUS);
        Shape.Striding layout = Words.parse(text(row, "layout"), "a layout", Shape.Striding.class, aliases);
        return layout == Shape.Striding.CONTIGUOUS
                ? Shape.contiguous(bytes)
                : new Shape(bytes, whole(row, "block_bytes", 1, bytes), layout);
    }

    /** Where neither the file nor a rule names the protocol, each setting counts as a protocol of its own. */
    private String protocol(Row row, Key key, Shape shape) {
        return Optional.of(text(row, "protocol"))
                .filter(name -> !name.isEmpty())
                .or(() -> byRule(key).map(table -> table.at(shape)))
                .orElse("as by " + key.settings().label());
    }

    /** The rule is exact between the measured sizes, so it is preferred unless the file contradicts it. */
    private static ProtocolRanges table(Key key, Map<Long, String> starts) {
        return byRule(key)
                .filter(rule -> starts.entrySet().stream()
                        .allMatch(start -> rule.at(start.getKey()).equals(start.getValue())))
                .orElseGet(() -> ProtocolRanges.of(starts));
    }

    private static Optional<ProtocolRanges> byRule(Key key) {
        return key.scenario().space().tableByRule(key.settings());
    }

    /** Empty if there is no such column. */
    private String text(Row row, String column) {
        return row.cell(Optional.ofNullable(columns.get(column)));
    }

    private String word(Row row, String column) {
        return text(row, column).toLowerCase(Locale.ROOT);
    }

    private long whole(Row row, String column, long least, long most) {
        String figure = Figures.ungrouped(text(row, column));
        double value = number(column, figure, (double) least, (double) most);
        if (value != Math.rint(value)) {
            throw new InputException(column + " is \"" + figure + "\". Expected a whole number.");
        }
        return (long) value;
    }

    private static double number(String column, String figure, double least, double most) {
        double value =
                figure.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?") ? Double.parseDouble(figure) : Double.NaN;
        if (!(value >= least && value <= most)) {
            throw new InputException(column + " is \"" + figure + "\". Expected a number from " + plain(least) + " to "
                    + plain(most) + ".");
        }
        return value;
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
