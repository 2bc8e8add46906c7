package org.wireplan.tune;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** Reads what {@code ucx_perftest -f -v} and {@code ucx_info -e} print. A launcher's prefixes do no harm. */
final class PerftestOutput {
    /** The line's name, iterations, then the median, average and overall times in microseconds. */
    private static final Pattern RESULT =
            Pattern.compile("\\bp(\\d{1,4}), *\\d+, *(\\d+\\.\\d+), *\\d+\\.\\d+, *(\\d+\\.\\d+),");

    /** A line of a table, after the process that printed it: under a launcher both ranks print at once. */
    private static final Pattern TABLE_LINE = Pattern.compile("\\[([^\\[\\]]+)] +\\|(.*)\\|\\s*$");

    private static final Pattern RANGE = Pattern.compile("(\\d{1,12}[KMG]?)(\\.\\.\\w+)?");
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

    /** UCX prints up to three tables for an operation. Streams and gets use the "multi" one, the rest the plain. */
    static Optional<ProtocolRanges> table(List<String> lines, Scenario scenario) {
        String call = switch (scenario.op()) {
            case SEND -> "ucp_tag_send\\*?";
            case PUT -> "ucp_put\\*?";
            default -> "ucp_get\\*?";
        };
        boolean multi = scenario.isStream() || scenario.op() == OperationKind.GET;
        Optional<ProtocolRanges> plain = table(lines, Pattern.compile(call + "(\\(\\))? (from|into) host"));
        return multi
                ? table(lines, Pattern.compile(call + "\\(multi\\) (from|into) host"))
                        .or(() -> plain)
                : plain;
    }

    /** The last such table: an endpoint's first may be for a connection that is still being set up. */
    private static Optional<ProtocolRanges> table(List<String> lines, Pattern title) {
        Map<String, Map<Long, String>> open = new HashMap<>();
        Map<Long, String> last = Map.of();
        for (String line : lines) {
            Matcher tableLine = TABLE_LINE.matcher(line);
            if (!tableLine.find()) {
                continue;
            }
            String process = tableLine.group(1);
            String[] cells = tableLine.group(2).split("\\|", -1);
            Matcher range = RANGE.matcher(cells[0].strip());
            Map<Long, String> rows = open.get(process);
            if (title.matcher(tableLine.group(2)).find()) {
                open.put(process, new TreeMap<>());
            } else if (cells.length < 3) {
                open.remove(process);
            } else if (rows != null && range.matches()) {
                String protocol = cells[1].replace("(?)", "").strip() + " [" + cells[2].strip() + "]";
                rows.put(Sizes.parse(range.group(1)), protocol);
                last = rows;
            }
        }
        return last.isEmpty() ? Optional.empty() : Optional.of(ProtocolRanges.of(last));
    }

    /**
     * The thresholds of UCX's older protocol code, as in {@code tag_send: 0..<egr/short>..93..<rndv>..(inf)}. They do
     * not name the rendezvous scheme, so each scheme that was asked for counts as a protocol of its own.
     */
    static Optional<ProtocolRanges> oldTable(List<String> lines, OperationKind op, Settings settings) {
        String label = op == OperationKind.SEND ? " tag_send: " : " " + op + "[";
        String scheme = settings.get(UcxKnobs.SCHEME);
        Map<Long, String> rows = new TreeMap<>();
        lines.stream().filter(line -> line.contains(label)).limit(1).forEach(line -> {
            Matcher range = OLD_RANGE.matcher(line);
            while (range.find()) {
                String name = range.group(2).replace("egr/", "eager ");
                String protocol = name.equals("rndv") ? (UcxKnobs.RENDEZVOUS + " " + scheme).strip() : name;
                rows.put(Long.parseLong(range.group(1)), protocol);
            }
        });
        return rows.isEmpty() ? Optional.empty() : Optional.of(ProtocolRanges.of(rows));
    }
}
