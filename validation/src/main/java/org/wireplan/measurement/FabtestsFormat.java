package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** libfabric's {@code fi_pingpong} and the fabtests. {@code usec/xfer} is half a ping-pong, or the gap in a stream. */
final class FabtestsFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("(?:name\\h+)?bytes\\h.*MB/sec\\h+usec/xfer");
    private static final Pattern COMMAND =
            Pattern.compile("\\b(fi_\\w*(?:pingpong|_bw|rdm_atomic|tx_completion)\\w*.*)");

    /** The datatype, the operation, and in some versions the call. */
    private static final Pattern ATOMIC = Pattern.compile("(FI_\\w+?)_FI_(\\w+?)(?:_(base|fetch|compare))?_lat");

    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut("^\\w+_mt\\b", "this fabtest ran several threads, and gives their sum."),
            RunOption.ruledOut(
                    "^fi_rma_tx_completion", "fi_rma_tx_completion is a fabtest that Wireplan does not read."),
            RunOption.ruledOut(
                    "^\\w+_bw.*\\h-W\\h*1\\b", "this fabtest ran with a window of one message, which is no stream."),
            RunOption.noted(
                    "^\\w+_bw.*\\h-W\\h*(?:\\d|1[0-5])\\b",
                    "The fabtest ran with a small window, so its bandwidth is below a stream's."));

    private record Series(String benchmark, Experiment experiment) {}

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        List<String> columns = List.of(section.header().split("\\h+", -1));
        Optional<String> command = section.said(COMMAND);
        Memory memory =
                command.orElse("").matches(".*\\h-D\\h*(?:cuda|rocr|ze|neuron|synapseai).*") ? Memory.GPU : Memory.HOST;
        Function<Row, @Nullable Point> reading = row -> row.width() == columns.size()
                ? Row.point(
                        Row.scaled(row.cell(columns.indexOf("bytes")), 1024),
                        row.at(columns.indexOf("usec/xfer")) * 1e3)
                : null;
        if (!RunOption.allow(OPTIONS, command.orElse(""), section) || readAtomics(section, memory, reading)) {
            return;
        }
        boolean pingPong = columns.contains("#ack")
                || command.map(line -> line.split("\\h", -1)[0].contains("pingpong"))
                        .orElseGet(() -> countsBothWays(section, columns));
        if (command.isEmpty() && !columns.contains("#ack")) {
            section.note("The log has no command, so the operation is taken as a send.");
        }
        String line = command.orElse(pingPong ? "fi_pingpong" : "fi_bw");
        OperationKind op = !line.startsWith("fi_rma")
                ? OperationKind.SEND
                : line.matches(".*-o ?read.*") ? OperationKind.GET : OperationKind.PUT;
        Goal goal = !pingPong ? Goal.THROUGHPUT : op == OperationKind.PUT ? Goal.DELIVERY : Goal.LATENCY;
        section.add(
                Tool.FABTESTS,
                line.split("\\W", -1)[0],
                Experiment.of(op, goal).withMemory(memory, memory),
                section.points(reading));
    }

    /** Whether this is a table of {@code fi_rdm_atomic}, in which each row names what it timed. */
    private static boolean readAtomics(Section section, Memory memory, Function<Row, @Nullable Point> reading) {
        Map<Series, List<Point>> curves = new LinkedHashMap<>();
        boolean found = false;
        for (int at = section.firstRow(); section.isInThisRun(at); at++) {
            Row row = new Row(section.log().line(at));
            Matcher name = ATOMIC.matcher(row.cell(0));
            if (name.matches()) {
                found = true;
                OperationKind op = atomic(name);
                Datatype type = TypeNames.parse(name.group(1));
                Point point = reading.apply(row);
                if (op == null) {
                    section.skipLine(at, "does not say whether the atomic fetched");
                } else if (type == null) {
                    section.skipLine(at, "has a datatype that Wireplan does not");
                } else if (point == null) {
                    section.skipLine(at, "does not give a size and a time above 0");
                } else {
                    section.use(at);
                    if (!name.group(2).matches("SUM|CSWAP")) {
                        section.note(
                                "An atomic of another operation is modelled as a sum, or as a plain compare-and-swap.");
                    }
                    // Among integers the size gives the type, so that they make one curve.
                    Experiment experiment = Experiment.of(op, Goal.LATENCY)
                            .withMemory(memory, memory)
                            .withDatatype(type.isFloatingPoint() ? type : null);
                    String benchmark = "fi_rdm_atomic " + op + " "
                            + name.group(2).toLowerCase(Locale.ROOT) + (type.isFloatingPoint() ? " " + type : "");
                    curves.computeIfAbsent(new Series(benchmark, experiment), first -> new ArrayList<>())
                            .add(point);
                }
            }
        }

        curves.forEach((series, points) -> section.add(Tool.FABTESTS, series.benchmark(), series.experiment(), points));
        return found;
    }

    private static @Nullable OperationKind atomic(Matcher name) {
        if (name.group(3) == null) {
            return name.group(2).contains("SWAP")
                    ? OperationKind.CSWAP
                    : name.group(2).equals("ATOMIC_READ") ? OperationKind.FETCH_ATOMIC : null;
        }
        return switch (name.group(3)) {
            case "base" -> OperationKind.ATOMIC;
            case "fetch" -> OperationKind.FETCH_ATOMIC;
            default -> OperationKind.CSWAP;
        };
    }

    /** A ping-pong's total is twice its size times its iterations. */
    private static boolean countsBothWays(Section section, List<String> columns) {
        return IntStream.range(section.firstRow(), section.end())
                .mapToObj(at -> new Row(section.log().line(at)))
                .mapToDouble(row -> Row.scaled(row.cell(columns.indexOf("total")), 1024)
                        / Row.scaled(row.cell(columns.indexOf("bytes")), 1024)
                        / Row.scaled(row.cell(columns.indexOf("iters")), 1000))
                .filter(Double::isFinite)
                .limit(1)
                .anyMatch(ways -> ways > 1.5);
    }
}
