package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** The Intel MPI Benchmarks. Their MB changed from 2^20 to 10^6 bytes, so only times and message rates are read. */
final class ImbFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("(?:#bytes\\h+)?#repetitions\\h");
    private static final Pattern TITLE = Pattern.compile("# Benchmarking (\\S+)");
    private static final Pattern PROCESSES = Pattern.compile("#processes = (\\d{1,6})");
    private static final Pattern GROUPS = Pattern.compile("\\( *(\\d{1,3}) groups of");
    private static final Pattern THREADS = Pattern.compile("\\(threads: (\\d{1,3})\\)");
    private static final Pattern MODE = Pattern.compile("MODE: (\\S+)");

    // What a run prints once. Of each pattern the nearest match above counts, and one without its group says no.
    /** IMB-EXT, which fences, differs from IMB-RMA, which flushes, in one capital. */
    private static final Pattern FENCES = Pattern.compile("# Benchmarking \\S*dir_(?:([PG])|[pg])|# Calling sequence");

    private static final Pattern GPU_BANNER = Pattern.compile("MPI Benchmark.* part( \\(GPU\\))?");
    private static final Pattern GPU_PROGRAM = Pattern.compile("\\bIMB-[A-Z0-9]++(-GPU)?(?! part)");
    private static final Pattern COMMAND = Pattern.compile("\\bIMB-[A-Z0-9]++(?! part)(.*)|# Calling sequence");
    private static final Pattern MEMORY = Pattern.compile("-mem_alloc_type\\h+(\\w+)|# Calling sequence");
    private static final Pattern REDUCED = Pattern.compile("for reductions\\h*:\\h*(\\w+)|# Calling sequence");

    private static final Pattern BEFORE_2019 = Pattern.compile("MPI Benchmark(?:s 20(?:19|[2-9]\\d)|( Suite|s))");

    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut("-contig_type\\h+resize", "IMB ran with -contig_type resize, whose layout is not read."),
            RunOption.noted("-off_cache", "IMB ran with -off_cache, so its buffers were not cached."),
            RunOption.noted(
                    "-window_size\\h+(?:\\d|1[0-5])\\b",
                    "IMB ran with a small window, so its bandwidth is below a stream's."));

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        // The second mode of a one-sided benchmark may stand under the first one's title.
        if (section.before(TITLE).isEmpty() && section.before(MODE).isPresent()) {
            section.continueRun();
        }
        Optional<String> title = section.said(TITLE);
        List<String> columns = List.of(section.header().split("\\h+", -1));
        if (title.isEmpty() && columns.contains("t[usec]")) {
            section.note("The table has no \"# Benchmarking\" line, so it is taken as PingPong.");
        } else if (title.isEmpty()) {
            section.decline("this IMB table has no \"# Benchmarking\" line to say what ran.");
            return;
        }
        String name = title.orElse("PingPong");
        Experiment experiment =
                experiment(section, name.toLowerCase(Locale.ROOT).replace("multi-", ""));
        int time = Math.max(columns.indexOf("t[usec]"), columns.indexOf("t_avg[usec]"));
        int rate = columns.indexOf("Msg/sec");
        Optional<OperationKind> collective = CollectiveLog.kind(name)
                .filter(kind ->
                        columns.contains("t_max[usec]") && section.said(GROUPS).isEmpty());
        if (collective.isPresent()) {
            readCollective(section, collective.get(), columns);
        } else if (OtherFiles.isCollective(name)) {
            section.decline("IMB " + name
                    + " is not one of the collectives that Wireplan models, or ran in several groups at once.");
        } else if (experiment == null || !columns.contains("#bytes") || Math.max(time, rate) < 0) {
            section.decline("IMB " + Log.quote(name) + " does not time one transfer between two ranks.");
        } else if (RunOption.allow(OPTIONS, inThisRun(section, COMMAND).orElse(""), section)) {
            int flows = experiment.flows();
            Memory memory = memory(section);
            section.leaveOut(
                    row -> row.at(columns.indexOf("defects")) > 0, "failed IMB's own check: wrong bytes arrived");
            section.add(
                    Tool.IMB,
                    name
                            + section.said(MODE)
                                    .map(mode -> " " + mode.toLowerCase(Locale.ROOT))
                                    .orElse(""),
                    experiment.withMemory(memory, memory),
                    section.points(
                            row -> Row.point(row.at(0), time > 0 ? row.at(time) * 1e3 : 1e9 * flows / row.at(rate))));
        }
    }

    private static void readCollective(Section section, OperationKind kind, List<String> columns) {
        if (RunOption.allow(OPTIONS, inThisRun(section, COMMAND).orElse(""), section)) {
            Memory memory = memory(section);
            Operation shape = Operation.of(kind, 0).withMemory(memory, memory);
            Optional<Datatype> type =
                    inThisRun(section, REDUCED).filter(any -> kind.sums()).map(TypeNames::parse);
            section.leaveOut(
                    row -> row.at(columns.indexOf("defects")) > 0, "failed IMB's own check: wrong bytes arrived");
            Optional<Integer> ranks =
                    section.said(PROCESSES).map(Integer::valueOf).filter(count -> count > 0);
            // Since its 2019 release, IMB's size of a reduce-scatter is one rank's block.
            int blocks = kind == OperationKind.REDUCE_SCATTER
                            && inThisRun(section, BEFORE_2019).isEmpty()
                    ? ranks.or(() -> Launch.ranks(section)).orElse(1)
                    : 1;
            CollectiveLog.add(
                    section,
                    type.map(shape::withDatatype).orElse(shape),
                    ranks,
                    row -> Row.point(row.at(0) * blocks, row.at(columns.indexOf("t_max[usec]")) * 1e3));
        }
    }

    /** The GPU builds take device memory unless they are told otherwise. */
    private static Memory memory(Section section) {
        boolean gpu = inThisRun(section, MEMORY)
                .map(type -> type.matches("device|shared"))
                .orElseGet(() -> inThisRun(section, GPU_BANNER)
                        .or(() -> inThisRun(section, GPU_PROGRAM))
                        .isPresent());
        return gpu ? Memory.GPU : Memory.HOST;
    }

    private static @Nullable Experiment experiment(Section section, String name) {
        int processes = count(section, PROCESSES);
        int groups = count(section, GROUPS) * count(section, THREADS);
        int pairs = (int) Math.min(1 << 24, (long) groups * Math.max(1, processes / 2));
        Experiment send = Experiment.of(OperationKind.SEND, Goal.LATENCY);
        if (name.startsWith("pingpong") || name.startsWith("pingping")) {
            return send.withFlows(name.startsWith("pingpong") ? pairs : 2 * pairs);
        }
        if (name.equals("uniband") || name.equals("biband")) {
            return send.withGoal(Goal.THROUGHPUT).withFlows(name.equals("uniband") ? pairs : 2 * pairs);
        }
        OperationKind op = switch (name) {
            case "unidir_put", "bidir_put", "put_local" -> OperationKind.PUT;
            case "unidir_get", "bidir_get", "get_local" -> OperationKind.GET;
            case "accumulate" -> OperationKind.ACCUMULATE;
            case "get_accumulate" -> OperationKind.GET_ACCUMULATE;
            case "fetch_and_op" -> OperationKind.FETCH_ATOMIC;
            case "compare_and_swap" -> OperationKind.CSWAP;
            default -> null;
        };
        if (op == null) {
            return null;
        }
        boolean intoOne = op == OperationKind.ACCUMULATE && section.header().contains("t_avg");
        if (intoOne) {
            section.note("In IMB-EXT's Accumulate every rank adds to rank 0 at once, and so does rank 0 itself.");
        }
        boolean stream = section.said(MODE).orElse("").equals("AGGREGATE");
        return Experiment.of(op, stream ? Goal.THROUGHPUT : name.equals("put_local") ? Goal.LOCAL : Goal.LATENCY)
                .withFlows(intoOne ? Math.max(groups, processes - 1) : name.startsWith("bidir") ? 2 * groups : groups)
                .withDatatype(
                        op == OperationKind.CSWAP
                                ? null
                                : TypeNames.parse(inThisRun(section, REDUCED).orElse("MPI_FLOAT")))
                .withSynchronisation(
                        !stream && (intoOne || inThisRun(section, FENCES).isPresent()));
    }

    private static int count(Section section, Pattern pattern) {
        return Math.max(1, Integer.parseInt(section.said(pattern).orElse("1")));
    }

    private static Optional<String> inThisRun(Section section, Pattern pattern) {
        return section.earlier(pattern).map(match -> match.group(1));
    }
}
