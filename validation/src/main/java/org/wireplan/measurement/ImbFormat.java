package org.wireplan.measurement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** The Intel MPI Benchmarks. Their MB changed from 2^20 to 10^6 bytes, so only times and message rates are read. */
final class ImbFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("(?:#bytes\\h+)?#repetitions\\h");
    private static final Pattern TITLE = Pattern.compile("# Benchmarking (\\S+)");
    private static final Pattern PROCESSES = Pattern.compile("#processes = (\\d{1,6})");
    private static final Pattern GROUPS = Pattern.compile("\\( *(\\d{1,6}) groups of");
    private static final Pattern MODE = Pattern.compile("MODE: (\\S+)");
    /** IMB-EXT, which fences, differs from IMB-RMA, which flushes, in one capital. */
    private static final Pattern ONE_SIDED =
            Pattern.compile("# Benchmarking \\S*dir_(?:([PG])|[pg])|# Calling sequence");

    private static final Pattern COMMAND = Pattern.compile("-mem_alloc_type +(device)|# Calling sequence");

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        // The second mode of a one-sided benchmark may stand under the first one's title.
        Optional<MatchResult> title =
                section.before(TITLE).or(() -> section.before(MODE).flatMap(mode -> section.earlier(TITLE)));
        List<String> columns = List.of(section.header().split("\\h+", -1));
        if (title.isEmpty() && columns.contains("t[usec]")) {
            section.note("The table has no \"# Benchmarking\" line, so it is taken as PingPong.");
        } else if (title.isEmpty()) {
            section.decline("this IMB table has no \"# Benchmarking\" line to say what ran.");
            return;
        }
        String name = title.map(match -> match.group(1)).orElse("PingPong");
        Experiment experiment =
                experiment(section, name.toLowerCase(Locale.ROOT).replace("multi-", ""));
        int time = Math.max(columns.indexOf("t[usec]"), columns.indexOf("t_avg[usec]"));
        int rate = columns.indexOf("Msg/sec");
        if (OtherFiles.isCollective(name)) {
            section.decline("IMB " + name + " is a collective, and only transfers between two ranks are read.");
        } else if (experiment == null || !columns.contains("#bytes") || Math.max(time, rate) < 0) {
            section.decline("IMB " + Log.quote(name) + " does not time one transfer between two ranks.");
        } else {
            int flows = experiment.flows();
            section.add(
                    Tool.IMB,
                    name
                            + section.said(MODE)
                                    .map(mode -> " " + mode.toLowerCase(Locale.ROOT))
                                    .orElse(""),
                    holdsInThisRun(section, COMMAND) ? experiment.withMemory(Memory.GPU, Memory.GPU) : experiment,
                    section.points(
                            row -> Row.point(row.at(0), time > 0 ? row.at(time) * 1e3 : 1e9 * flows / row.at(rate))));
        }
    }

    private static @Nullable Experiment experiment(Section section, String name) {
        int groups = Math.max(1, Integer.parseInt(section.said(GROUPS).orElse("1")));
        int pairs = Math.max(1, Integer.parseInt(section.said(PROCESSES).orElse("2")) / 2);
        Experiment send = Experiment.of(OperationKind.SEND, Goal.LATENCY);
        if (name.startsWith("pingpong") || name.startsWith("pingping")) {
            return send.withFlows(name.startsWith("pingpong") ? groups : 2 * groups);
        }
        if (name.equals("uniband") || name.equals("biband")) {
            return send.withGoal(Goal.THROUGHPUT).withFlows(name.equals("uniband") ? pairs : 2 * pairs);
        }
        OperationKind op = switch (name) {
            case "unidir_put", "bidir_put", "put_local" -> OperationKind.PUT;
            case "unidir_get", "bidir_get", "get_local" -> OperationKind.GET;
            case "accumulate" -> section.header().contains("t_avg") ? null : OperationKind.ACCUMULATE;
            case "get_accumulate" -> OperationKind.GET_ACCUMULATE;
            case "fetch_and_op" -> OperationKind.FETCH_ATOMIC;
            case "compare_and_swap" -> OperationKind.CSWAP;
            default -> null;
        };
        if (op == null) {
            return null;
        }
        boolean stream = section.said(MODE).orElse("").equals("AGGREGATE");
        return Experiment.of(op, stream ? Goal.THROUGHPUT : name.equals("put_local") ? Goal.LOCAL : Goal.LATENCY)
                .withFlows(name.startsWith("bidir") ? 2 * groups : groups)
                .withSynchronisation(!stream && holdsInThisRun(section, ONE_SIDED));
    }

    /** Whether the nearest match above has the pattern's group. Its other branches are what ends the search. */
    private static boolean holdsInThisRun(Section section, Pattern pattern) {
        return section.earlier(pattern).map(match -> match.group(1)).isPresent();
    }
}
