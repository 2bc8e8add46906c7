package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** nccl-tests. All but {@code sendrecv_perf} time collectives, and only recent ones print which of them ran. */
final class NcclFormat implements Format {
    private static final Pattern HEADER = Pattern.compile("#\\h+size\\h+count\\h+type\\h");
    private static final Pattern PROGRAM = Pattern.compile(
            "\\b((?:sendrecv|all_?[a-z]+|broadcast|reduce(?:_scatter)?|gather|scatter|hypercube)_perf)");
    private static final Pattern RANK = Pattern.compile("#\\h+Rank\\h+\\d+\\h");

    @Override
    public boolean opens(String line) {
        return HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        Optional<String> program = section.said(PROGRAM);
        List<String> columns = List.of(section.header().substring(1).strip().split("\\h+", -1));
        int time = columns.indexOf("time");
        int wrong = columns.indexOf("#wrong");
        if (program.isEmpty()) {
            section.decline(
                    "this is the output of nccl-tests, and does not say which of them ran. Only sendrecv_perf is"
                            + " point-to-point. If it was that, add --benchmark sendrecv_perf.");
        } else if (!program.get().equals("sendrecv_perf")) {
            section.decline(program.get() + " is a collective, and only transfers between two ranks are read.");
        } else if (time < 0) {
            section.decline("this table of nccl-tests has the CPU's time, and not the transfer's. Run it without -C.");
        } else {
            section.leaveOut(row -> row.at(wrong) > 0, "failed the benchmark's own check: wrong bytes arrived");
            // Each rank sends to the next while it receives from the one before.
            int ranks =
                    (int) Math.max(2, RANK.matcher(section.preamble()).results().count());
            section.add(
                    Tool.NCCL,
                    program.get(),
                    Experiment.of(OperationKind.SEND, Goal.LATENCY)
                            .withMemory(Memory.GPU, Memory.GPU)
                            .withFlows(ranks),
                    section.points(row -> Row.point(row.at(0), row.at(time) * 1e3)));
        }
    }
}
