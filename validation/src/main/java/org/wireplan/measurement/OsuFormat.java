package org.wireplan.measurement;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** The OSU micro-benchmarks. The title says what ran, and MB is 10^6 bytes. */
final class OsuFormat implements Format {
    private static final Pattern HEADER = Pattern.compile(
            "#\\h*(?:Size\\h+(?:(?:Avg )?Latency ?\\(us\\)|(?:Bi-)?Bandwidth ?\\(MB/s\\)|MB/s|Messages/s|Overall)"
                    + "|Avg Latency ?\\(us\\)|Operation\\h+Million)",
            CASE_INSENSITIVE);
    private static final Pattern TITLE = Pattern.compile("(?m)^#* *OSU (.*?)(?: Test\\b.*| v\\d.*)?$");
    private static final Pattern COMMAND = Pattern.compile("\\bosu_([a-z_]+)(?:\\h|$)", Pattern.MULTILINE);

    private static final Pattern DATATYPE = Pattern.compile("(?m)^# Datatype: *+(\\w*)");
    private static final Pattern THREADS =
            Pattern.compile("(?i)# Number of (?:\\w+ threads|forked processes in \\w+): *+(\\d{1,6})");
    private static final Pattern PAIRS = Pattern.compile("\\[ pairs: (\\d{1,6}) ]");
    private static final Pattern SYNCHRONISATION = Pattern.compile("Synchronization: *(\\S+)");
    private static final Pattern MEMORIES = Pattern.compile(" on \\w+ \\((M?[DHM])\\) and .* on \\w+ \\((M?[DHM])\\)");
    private static final Pattern ARGUMENTS = Pattern.compile("(?m)\\bosu_\\w+.*\\h(M?[DHM])\\h+(M?[DHM])(?:\\W|$)");

    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut(
                    "Transmit Size|\\bosu_\\w+.*\\h(?:-D|--ddt)[\\h=]*+(?:vect|indx)",
                    "OSU ran with a derived datatype, whose layout the log does not give."),
            RunOption.ruledOut(
                    "window size: 1 |\\bosu_\\w*bw\\w*.*\\h(?:-W|--window-size)[\\h=]*+1\\b",
                    "OSU ran with a window of one message, which is no stream."),
            RunOption.noted(
                    "window size: (?:\\d|1[0-5]) |\\bosu_\\w*bw\\w*.*\\h(?:-W|--window-size)[\\h=]*+(?:\\d|1[0-5])\\b",
                    "OSU ran with a small window, so its bandwidth is below a stream's."),
            RunOption.noted(
                    "\\bosu_\\w+.*\\h(?:-b|--buffer-num)[\\h=]*+multiple",
                    "OSU ran with a buffer for each message, so fewer of them were cached."),
            RunOption.noted(
                    "MANAGED|\\bosu_\\w+.*\\hM[DH]?(?:\\h|$)",
                    "Managed memory is taken to stay where it starts, and its page faults are not modelled."));

    private static final Map<String, OperationKind> OPERATIONS = Map.of(
            "put", OperationKind.PUT,
            "memput", OperationKind.PUT,
            "get", OperationKind.GET,
            "memget", OperationKind.GET,
            "accumulate", OperationKind.ACCUMULATE,
            "acc", OperationKind.ACCUMULATE,
            "fetch", OperationKind.FETCH_ATOMIC,
            "fop", OperationKind.FETCH_ATOMIC,
            "compare", OperationKind.CSWAP,
            "cas", OperationKind.CSWAP);
    private static final Map<OperationKind, String> STEMS = Map.of(
            OperationKind.PUT, "put_",
            OperationKind.GET, "get_",
            OperationKind.ACCUMULATE, "acc_",
            OperationKind.GET_ACCUMULATE, "get_acc_",
            OperationKind.FETCH_ATOMIC, "fop_",
            OperationKind.CSWAP, "cas_");
    private static final Set<String> ACCELERATORS = Set.of("cuda", "rocm", "openacc", "sycl", "nccl", "xccl", "rccl");
    private static final Set<String> PLAIN_WORDS = Set.of(
            "mpi",
            "openshmem",
            "oshm",
            "upc",
            "one",
            "sided",
            "latency",
            "lat",
            "bandwidth",
            "bw",
            "bibw",
            "bi",
            "directional",
            "bidirectional",
            "multi",
            "multiple",
            "message",
            "rate",
            "mbw",
            "mr",
            "and",
            "op",
            "swap",
            "threaded",
            "process",
            "mt",
            "mp",
            "persistent",
            "nb",
            "");

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        String title = title(section);
        List<String> words = Arrays.asList(title.toLowerCase(Locale.ROOT).split("[^a-z]+", -1));
        Optional<OperationKind> collective =
                CollectiveLog.kind(title).filter(kind -> !section.header().contains("Overall"));
        if (collective.isPresent()) {
            readCollective(section, words, collective.get());
        } else if (OtherFiles.isCollective(title) || section.header().contains("Overall")) {
            section.decline("OSU " + title + " is not one of the collectives that Wireplan models.");
        } else if (!section.header().matches("(?i)#\\h*Size.*")) {
            section.decline("this OSU table has no sizes.");
        } else if (!words.stream().allMatch(OsuFormat::isKnown)) {
            section.decline(Log.quote(title) + " is an OSU benchmark that Wireplan does not read.");
        } else if (RunOption.allow(OPTIONS, section.preamble() + "\n" + section.header(), section)) {
            read(section, words);
        }
    }

    /** With {@code -f} there is the slowest rank's time, which is the collective's. */
    private static void readCollective(Section section, List<String> words, OperationKind kind) {
        if (!RunOption.allow(OPTIONS, section.preamble() + "\n" + section.header(), section)) {
            return;
        }
        boolean hasSlowest = section.header().matches("(?i).*Avg Latency.*Min Latency.*Max Latency.*");
        if (!hasSlowest && kind.hasRoot()) {
            section.note("OSU gives the mean over the ranks, of which some leave a " + kind
                    + " early. Run it with -f for the slowest.");
        }
        Memory memory = words.stream().anyMatch(ACCELERATORS::contains) ? Memory.GPU : Memory.HOST;
        Operation shape = Operation.of(kind, 0).withMemory(memory, memory);
        CollectiveLog.add(
                section,
                section.said(DATATYPE)
                        .map(TypeNames::parse)
                        .map(shape::withDatatype)
                        .orElse(shape),
                Optional.empty(),
                row -> Row.point(row.at(0), row.at(hasSlowest ? 3 : 1) * 1e3));
    }

    private static boolean isKnown(String word) {
        return PLAIN_WORDS.contains(word) || OPERATIONS.containsKey(word) || ACCELERATORS.contains(word);
    }

    private static String title(Section section) {
        // With several datatypes, each has a table under the one title.
        if (section.before(TITLE).isEmpty() && section.before(DATATYPE).isPresent()) {
            section.continueRun();
        }
        Optional<String> title = section.said(TITLE).or(() -> section.said(COMMAND));
        if (title.isEmpty()) {
            section.note("The table has no title, so it is taken as a send between two ranks.");
        }
        return title.orElse("");
    }

    private static void read(Section section, List<String> words) {
        String header = section.header().toLowerCase(Locale.ROOT);
        boolean stream = !header.contains("latency");
        boolean bothWays = header.contains("bi-") || words.stream().anyMatch(word -> word.startsWith("bi"));
        int flows = bothWays ? 2 : flows(section, words);
        OperationKind op = operation(words);
        String sync = section.said(SYNCHRONISATION).orElse("");
        Experiment experiment = withMemory(section, words, Experiment.of(op, stream ? Goal.THROUGHPUT : Goal.LATENCY))
                .withFlows(flows)
                .withDatatype(TypeNames.parse(section.said(DATATYPE).orElse(op.isSingleElement() ? "" : "MPI_CHAR")))
                .withSynchronisation(
                        op != OperationKind.SEND && !stream && words.contains("mpi") && !sync.contains("flush"));
        if (!stream && sync.endsWith("flush_local")) {
            experiment = experiment.withGoal(op == OperationKind.PUT ? Goal.LOCAL : Goal.LATENCY);
        }
        section.leaveOut(
                row -> row.numbers() > 0 && row.text().contains("Fail"),
                "failed OSU's own validation: wrong bytes arrived");
        int rateColumn = !header.contains("messages/s") ? -1 : header.contains("mb/s") ? 2 : 1;
        section.add(
                Tool.OSU,
                name(words, op, stream, bothWays),
                experiment,
                section.points(row -> point(row, stream, rateColumn, flows)));
    }

    /** The pairs of ranks, or of threads, that ran at once. */
    private static int flows(Section section, List<String> words) {
        if (words.stream().anyMatch(word -> word.matches("threaded|process|mt|mp"))) {
            OptionalInt threads = THREADS.matcher(section.preamble())
                    .results()
                    .mapToInt(count -> Integer.parseInt(count.group(1)))
                    .max();
            if (threads.isEmpty()) {
                section.note(
                        "The log does not say how many threads or processes ran, so it is taken as one at each end.");
            }
            return Math.max(1, threads.orElse(1));
        }
        boolean paired = words.stream().anyMatch(word -> word.matches("multi|multiple|mbw|mr|rate"));
        return section.said(PAIRS)
                .map(pairs -> Math.max(1, Integer.parseInt(pairs)))
                .orElseGet(() -> paired ? Launch.pairs(section) : 1);
    }

    private static @Nullable Point point(Row row, boolean stream, int rateColumn, int flows) {

        if (!stream) {
            return Row.point(row.at(0), row.at(1) * 1e3);
        }
        double nanos = rateColumn > 0 ? 1e9 / row.at(rateColumn) : row.at(0) / row.at(1) * 1e3;
        return Row.point(row.at(0), nanos * flows);
    }

    private static OperationKind operation(List<String> words) {
        List<OperationKind> named = words.stream()
                .filter(OPERATIONS::containsKey)
                .map(word -> OPERATIONS.getOrDefault(word, OperationKind.SEND))
                .toList();
        if (named.equals(List.of(OperationKind.GET, OperationKind.ACCUMULATE))) {
            return OperationKind.GET_ACCUMULATE;
        }
        return named.isEmpty() ? OperationKind.SEND : named.get(0);
    }

    private static String name(List<String> words, OperationKind op, boolean stream, boolean bothWays) {
        if (op == OperationKind.SEND && (words.contains("multiple") || words.contains("mbw"))) {
            return "osu_mbw_mr";
        }
        if (words.contains("multi")) {
            return words.contains("threaded")
                    ? "osu_latency_mt"
                    : words.contains("process") ? "osu_latency_mp" : "osu_multi_lat";
        }
        String stem = (words.contains("openshmem") ? "osu_oshm_" : "osu_") + STEMS.getOrDefault(op, "");
        return stem + (bothWays ? "bibw" : stream ? "bw" : "latency");
    }

    private static Experiment withMemory(Section section, List<String> words, Experiment experiment) {
        Optional<MatchResult> said = section.before(MEMORIES).or(() -> section.before(ARGUMENTS));
        if (said.isPresent()) {
            return experiment.withMemory(
                    memory(said.get().group(1)), memory(said.get().group(2)));
        }
        if (words.stream().noneMatch(ACCELERATORS::contains)) {
            return experiment;
        }
        section.note("Only the title shows a GPU, so both buffers are taken to be in GPU memory.");
        return experiment.withMemory(Memory.GPU, Memory.GPU);
    }

    private static Memory memory(String letter) {
        return letter.endsWith("H") ? Memory.HOST : Memory.GPU;
    }
}
