package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
    private static final Pattern TITLE = Pattern.compile("(?m)^(\\w[\\w ]* (?:BW|Latency) (?:Multicast )?Test)");
    private static final Pattern COMMAND = Pattern.compile("\\bib_((?:send|write|read|atomic)_(?:bw|lat)\\b.*)");
    private static final Pattern MTU = Pattern.compile("Mtu\\h*: (\\d{3,5})\\b");
    private static final Pattern INLINE =
            Pattern.compile("(?:Max inline data\\h*:|Inline data is used up to) (\\d{1,6})\\b");
    private static final Pattern GPU = Pattern.compile(
            "--use_(?:cuda|rocm|musa|neuron|hl|mlu|opencl)|Use (?:ROCm|MUSA) memory\\h*: ON|\\ballocated \\d* ?(?:bytes of )?GPU buffer|Picking (?:GPU number|device No)");

    /** CUDA also allocates host memory. */
    private static final Pattern CUDA_HOST = Pattern.compile("--cuda_mem_type[\\h=]+[234]|CUDA_MEM_(?:HOST|MALLOC)");

    /** Flags with no value may be run together, as in {@code -aF}. */
    private static final String FLAG = "\\h-[aFegzRvhbNVCHUOZP]*";

    private static final Pattern BOTH_WAYS = Pattern.compile("(?i:bidirectional)|" + FLAG + "b");
    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut(
                    "_lat\\b.*(?:" + FLAG + "C|--report-cycles)",
                    "perftest ran with -C, so its times are CPU cycles, whatever the header says. Run it without -C."),
            RunOption.ruledOut(
                    "Multicast Test|--mcg|" + FLAG + "g",
                    "perftest ran with multicast, which is no transfer between two ranks."),
            RunOption.ruledOut(
                    "Test with events|--events|" + FLAG + "e",
                    "perftest ran with -e, so its times include waking from sleep. Run it without -e."),
            RunOption.ruledOut("--rate_limit", "perftest ran with --rate_limit, so it measured that limit."),
            RunOption.ruledOut(
                    "Dual-port\\h*: ON|--dualport", "perftest ran on two ports at once, and gives their sum."),
            RunOption.noted(
                    "Post List (?:BW|Latency)|Post List\\h*: (?:[2-9]|\\d\\d)",
                    "perftest posted lists of work requests, so its message rate is above that of single posts."),
            RunOption.noted(
                    "Number of qps\\h*: (?:[2-9]|\\d\\d)",
                    "perftest ran several queue pairs from one thread. They are taken as one stream."),
            RunOption.noted("--odp", "perftest ran with on-demand paging, whose faults are not modelled."));

    private static final Pattern BANNER =
            Pattern.compile("Multicast Test|Test with events|(?m)^(?:Dual-port|Post List|Number of qps).*");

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
        String run = section.said(COMMAND).orElse("") + "\n" + title.orElse("") + "\n"
                + BANNER.matcher(section.preamble())
                        .results()
                        .map(MatchResult::group)
                        .collect(Collectors.joining("\n"));
        if (verb.isEmpty()) {
            section.decline(
                    "this perftest table has no title or command above it to say which operation ran. Name it, as in --benchmark ib_write_bw.");
        } else if (!stream && time < 0) {
            section.decline("this perftest table has no times in microseconds. Run it without -C.");
        } else if (RunOption.allow(OPTIONS, run, section)) {
            int flows = BOTH_WAYS.matcher(run).find() ? 2 : 1;
            Memory memory =
                    section.before(GPU).isPresent() && section.before(CUDA_HOST).isEmpty() ? Memory.GPU : Memory.HOST;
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
