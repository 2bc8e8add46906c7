package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.measurement.ProtocolTable.Use;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** Reads what {@code ucx_perftest -f -v} and {@code ucx_info -e} print. A launcher's prefixes do no harm. */
final class PerftestOutput {
    /** The line's name, iterations, then the median, average and overall times in microseconds. */
    private static final Pattern RESULT =
            Pattern.compile("\\bp(\\d{1,4}), *\\d+, *(\\d+\\.\\d+), *\\d+\\.\\d+, *(\\d+\\.\\d+),");

    private static final Pattern PLAIN_CALL =
            Pattern.compile("ucp_(?:tag_send|put|get)\\*?(?:\\([\\w-]*\\))? (?:from|into) host");
    private static final Pattern OLD_RANGE = Pattern.compile("(\\d{1,18})\\.\\.<([\\w/]+)>");

    private PerftestOutput() {}

    /** The name of a batch file's line, by which its result is found. */
    static String lineName(int index) {
        return "p" + index;
    }

    /** The median for latency. In a stream the median is the time to queue a message, so there it is the mean. */
    static Map<Shape, Double> times(List<String> lines, List<Shape> shapes, boolean stream) {
        Map<Shape, Double> nanos = new TreeMap<>();
        for (String line : lines) {
            Matcher result = RESULT.matcher(line);
            if (result.find() && Integer.parseInt(result.group(1)) < shapes.size()) {
                double micros = Double.parseDouble(result.group(stream ? 3 : 2));
                if (micros > 0) {
                    nanos.put(shapes.get(Integer.parseInt(result.group(1))), 1000 * micros);
                }
            }
        }
        return nanos;
    }

    /** UCX prints up to three tables for an operation. Which one counts depends on how the library above it calls. */
    static Optional<ProtocolRanges> table(List<String> lines, Scenario scenario) {
        List<ProtocolTable> tables =
                ProtocolTable.allIn(new TextFile(Perftest.PROGRAM, String.join("\n", lines))).stream()
                        .filter(table -> table.op() == scenario.op()
                                && (scenario.library() == Library.UCX || table.peer() != Peer.SELF)
                                && PLAIN_CALL.matcher(table.call()).find())
                        .toList();
        Use use = switch (scenario.library()) {
            case UCX -> scenario.isStream() || scenario.op() == OperationKind.GET ? Use.STREAM : Use.SINGLE;
            case OPEN_MPI ->
                scenario.op() != OperationKind.SEND
                        ? Use.SINGLE
                        : scenario.isStream() ? Use.STREAM : Use.FAST_COMPLETION;
            default -> Use.SINGLE;
        };
        return last(tables, use).or(() -> last(tables, Use.SINGLE)).map(PerftestOutput::ranges);
    }

    /** An endpoint's first table may be for a connection that is still being set up. */
    private static Optional<ProtocolTable> last(List<ProtocolTable> tables, Use use) {
        return tables.stream().filter(table -> table.use() == use).reduce((earlier, later) -> later);
    }

    private static ProtocolRanges ranges(ProtocolTable table) {
        Map<Long, String> starts = new TreeMap<>();
        table.ranges().forEach(range -> starts.put(range.fromBytes(), range.protocol() + " [" + range.lanes() + "]"));
        return ProtocolRanges.of(starts);
    }

    /**
     * The thresholds of UCX's older protocol code, as in {@code tag_send: 0..<egr/short>..93..<rndv>..(inf)}. They do
     * not name the rendezvous scheme, so each scheme that was asked for counts as a protocol of its own.
     */
    static Optional<ProtocolRanges> oldTable(List<String> lines, OperationKind op, Settings settings) {
        String label = op == OperationKind.SEND ? " tag_send: " : " " + op + "[";
        String scheme = settings.get(PerftestSearch.SCHEME);
        Map<Long, String> rows = new TreeMap<>();
        lines.stream().filter(line -> line.contains(label)).limit(1).forEach(line -> {
            Matcher range = OLD_RANGE.matcher(line);
            while (range.find()) {
                String name = range.group(2).replace("egr/", "eager ");
                String protocol = name.equals("rndv") ? (PerftestSearch.RENDEZVOUS + " " + scheme).strip() : name;
                rows.put(Long.parseLong(range.group(1)), protocol);
            }
        });
        return rows.isEmpty() ? Optional.empty() : Optional.of(ProtocolRanges.of(rows));
    }
}
