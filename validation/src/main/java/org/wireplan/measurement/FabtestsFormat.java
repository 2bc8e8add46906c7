package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** libfabric's {@code fi_pingpong} and the fabtests. {@code usec/xfer} is half a ping-pong, or the gap in a stream. */
final class FabtestsFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("(?:name\\h+)?bytes\\h.*MB/sec\\h+usec/xfer");
    private static final Pattern COMMAND = Pattern.compile("\\b(fi_\\w*(?:pingpong|_bw)\\w*.*)");

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        List<String> columns = List.of(section.header().split("\\h+", -1));
        int size = columns.indexOf("bytes");
        int time = columns.indexOf("usec/xfer");
        Optional<String> command = section.said(COMMAND);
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
        Memory memory = line.matches(".*-D ?(?:cuda|rocr|ze|neuron).*") ? Memory.GPU : Memory.HOST;
        section.add(
                Tool.FABTESTS,
                line.split("\\W", -1)[0],
                Experiment.of(op, goal).withMemory(memory, memory),
                section.points(row -> row.width() == columns.size()
                        ? Row.point(Row.scaled(row.cell(size), 1024), row.at(time) * 1e3)
                        : null));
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
