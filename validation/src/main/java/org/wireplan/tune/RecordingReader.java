package org.wireplan.tune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.tune.Measurement.Phase;
import org.wireplan.words.Words;

/** Reads saved measurements, as one recording for each transport. docs/tuning.md describes the columns. */
final class RecordingReader {
    private static final List<String> REQUIRED =
            List.of("transport", "test", "variant", "env", "size_bytes", "repeat", "latency_us");

    /** Tests that sweeps hold beside ours, and that no setting here affects. */
    private static final List<String> OTHER_TESTS = List.of("acc", "fetch_and_op");

    private static final long LARGEST = 1L << 40;
    private static final int MOST_PROBLEMS = 10;

    private record Key(String transport, Scenario scenario, Settings settings) {}

    private final Map<String, Recording> recordings = new LinkedHashMap<>();
    private final Map<String, String> baselines = new HashMap<>();
    private final Map<Key, TreeMap<Long, String>> protocols = new LinkedHashMap<>();

    private RecordingReader() {}

    static List<Recording> read(TextFile file) {
        List<CsvRow> rows = CsvRow.read(file, "size_bytes", REQUIRED);
        RecordingReader reader = new RecordingReader();
        rows.stream()
                .filter(row -> row.word("variant").equals(RecordingWriter.DEFAULT_VARIANT))
                .forEach(row -> reader.baselines.putIfAbsent(row.word("transport"), row.text("env")));
        List<String> problems = new ArrayList<>();
        for (CsvRow row : rows) {
            try {
                reader.add(row);
            } catch (InputException e) {
                problems.addAll(e.at(file.name() + ":" + row.line()).problems());
            }
        }
        if (problems.size() > MOST_PROBLEMS) {
            String more = file.name() + ": " + (problems.size() - MOST_PROBLEMS) + " more rows are wrong.";
            problems.subList(MOST_PROBLEMS, problems.size()).clear();
            problems.add(more);
        }
        if (problems.isEmpty() && reader.recordings.isEmpty()) {
            problems.add(file.name() + " has a header but no measurements that can be tuned.");
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        reader.protocols.forEach((key, starts) ->
                reader.recording(key.transport()).add(key.scenario(), key.settings(), table(key, starts)));
        return List.copyOf(reader.recordings.values());
    }

    private void add(CsvRow row) {
        if (row.cells().size() < row.columns().size()) {
            throw new InputException("the row has " + row.cells().size() + " cells, and the header "
                    + row.columns().size() + ".");
        }
        if (OTHER_TESTS.contains(row.word("test"))) {
            return;
        }
        String transport = row.word("transport");
        TuneRequest.checkTransport(transport);
        Settings baseline = Settings.parse(baselines.getOrDefault(transport, ""));
        Key key = new Key(
                transport, scenario(row), Settings.parse(row.text("env")).beyond(baseline));
        if (row.word("phase").equals(RecordingWriter.TABLE_PHASE)) {
            note(key, row.whole("size_bytes", 0, Long.MAX_VALUE), row.text("protocol"));
            return;
        }
        if (row.text("data_ok").equals("0")) {
            throw new InputException("data_ok is 0: this run delivered wrong bytes. Remove the row.");
        }
        Shape shape = shape(row);
        if (key.scenario().library().knobs().counts(shape)) {
            Measurement point = new Measurement(
                    trial(row, key), shape, protocol(row, key, shape), 1000 * row.number("latency_us", 1e-6, 1e12));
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

    private static Scenario scenario(CsvRow row) {
        return Scenario.ofTest(row.text("test"))
                .orElseThrow(() -> new InputException("test is \"" + row.text("test") + "\". Expected tag_lat, tag_bw,"
                        + " ucp_put_lat, ucp_put_bw, ucp_get, ucp_get_bw, put, put_bw, get or get_bw."));
    }

    private static Measurement.Trial trial(CsvRow row, Key key) {
        Phase phase = row.text("phase").isEmpty()
                ? Phase.SEARCH
                : Words.parse(row.text("phase"), "a phase", Phase.class, Map.of());
        boolean control = row.word("variant").equals(RecordingWriter.CONTROL_VARIANT);
        return new Measurement.Trial(
                key.scenario(), phase, key.settings(), control, (int) row.whole("repeat", 0, 1000));
    }

    private static Shape shape(CsvRow row) {
        long bytes = row.whole("size_bytes", 1, LARGEST);
        Map<String, Shape.Striding> aliases =
                Map.of("", Shape.Striding.CONTIGUOUS, "contig", Shape.Striding.CONTIGUOUS);
        Shape.Striding layout = Words.parse(row.text("layout"), "a layout", Shape.Striding.class, aliases);
        return layout == Shape.Striding.CONTIGUOUS
                ? Shape.contiguous(bytes)
                : new Shape(bytes, row.whole("block_bytes", 1, bytes), layout);
    }

    /** Where neither the file nor a rule names the protocol, each setting counts as a protocol of its own. */
    private static String protocol(CsvRow row, Key key, Shape shape) {
        return Optional.of(row.text("protocol"))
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
        return key.scenario().library().knobs().tableByRule(key.settings());
    }
}
