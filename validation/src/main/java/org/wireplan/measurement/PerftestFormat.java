package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/**
 * perftest's {@code ib_*_lat} and {@code ib_*_bw}. A send's or a write's latency is half a ping-pong, so it ends at
 * delivery; a read's and an atomic's is the whole round trip.
 */
final class PerftestFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("#bytes\\h+(?:#sl\\h+)?#iterations\\h");
    private static final Pattern COLUMN = Pattern.compile("#\\w+|[^\\h\\[][^\\[]*+\\[[^]]*+]");
    private static final Pattern TITLE = Pattern.compile("(?m)^(\\w[\\w ]* (?:BW|Latency) Test)");
    private static final Pattern COMMAND = Pattern.compile("\\bib_((?:send|write|read|atomic)_(?:bw|lat)\\b.*)");
    private static final Pattern MTU = Pattern.compile("Mtu\\h*: (\\d{3,5})\\b");
    private static final Pattern INLINE =
            Pattern.compile("(?:Max inline data\\h*:|Inline data is used up to) (\\d{1,6})\\b");
    private static final Pattern GPU =
            Pattern.compile("--use_(?:cuda|rocm)\\b|allocated \\d* ?(?:bytes of )?GPU buffer");

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        Optional<String> title = section.said(TITLE).or(() -> section.said(COMMAND));
        String said = title.orElse("").toLowerCase(Locale.ROOT);
        Optional<String> verb = List.of("atomic", "read", "write", "send").stream()
                .filter(word -> said.matches("(?:rdma[_ ]|raw ethernet )?" + word + ".*"))
                .findFirst();
        List<String> columns = COLUMN.matcher(section.header())
                .results()
                .map(column -> column.group())
                .toList();
        boolean stream = column(columns, "BW average") > 0;
        int typical = column(columns, "t_typical[usec]");
        int time = typical > 0 ? typical : column(columns, "t_avg[usec]");
        if (verb.isEmpty()) {
            section.decline("this perftest table has no title or command above it to say which operation ran.");
        } else if (!stream && time < 0) {
            section.decline("this perftest table has no times in microseconds. Run it without -C.");
        } else {
            int flows = said.contains("bidirectional") || said.matches(".* -b\\b.*") ? 2 : 1;
            Memory memory = section.before(GPU).isPresent() ? Memory.GPU : Memory.HOST;
            section.add(
                    Tool.PERFTEST,
                    "ib_" + verb.get() + (stream ? "_bw" : "_lat") + (flows > 1 ? " -b" : ""),
                    experiment(verb.get(), said, stream).withFlows(flows).withMemory(memory, memory),
                    section.points(row -> stream ? gap(row, columns, flows) : Row.point(row.at(0), row.at(time) * 1e3)),
                    new Curve.Stated(bytes(section, MTU), bytes(section, INLINE)));
        }
    }

    private static Experiment experiment(String verb, String title, boolean stream) {
        OperationKind op = switch (verb) {
            case "write" -> OperationKind.PUT;
            case "read" -> OperationKind.GET;
            case "send" -> OperationKind.SEND;
            default -> title.contains("cmp_and_swap") ? OperationKind.CSWAP : OperationKind.FETCH_ATOMIC;
        };
        return Experiment.of(op, stream ? Goal.THROUGHPUT : op == OperationKind.PUT ? Goal.DELIVERY : Goal.LATENCY);
    }

    /** The message rate has no unit to mistake, but few digits at large sizes; there it only settles what MB means. */
    private static @Nullable Point gap(Row row, List<String> columns, int flows) {
        int column = column(columns, "BW average");
        double byRate = 1e3 / row.at(column(columns, "MsgRate"));
        double byDecimal = row.at(0) / row.at(column) * (columns.get(column).contains("Gb") ? 8 : 1e3);
        double byBinary = byDecimal / 1.048576;
        boolean decimal =
                columns.get(column).contains("Gb") || Math.abs(byDecimal - byRate) < Math.abs(byBinary - byRate);
        double nanos = byRate < 1e5 ? byRate : decimal ? byDecimal : byBinary;
        return Row.point(row.at(0), nanos * flows);
    }

    private static int column(List<String> columns, String name) {
        return IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).startsWith(name))
                .findFirst()
                .orElse(-1);
    }

    private static @Nullable Long bytes(Section section, Pattern pattern) {
        return section.said(pattern).map(Long::valueOf).orElse(null);
    }
}
