package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.Tool;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.words.ShellWords;

/** The one or two runs that would settle what the logs leave open, as commands for a POSIX shell. */
final class NextRuns {
    private NextRuns() {}

    /** The baseline for any goal that it lacks, and the trial for each that was not timed. Each log shows its own variables. */
    static List<String> of(Runs runs, Map<String, String> trial) {
        Observation seen = runs.sample();
        if (seen.curve().tool() == Tool.UCX_PERFTEST) {
            String transports = runs.baseline().get("UCX_TLS");
            return List.of("wireplan tune --for ucx --op " + seen.experiment().op()
                    + (transports == null ? "" : " --transport " + ShellWords.quote(transports))
                    + (seen.peer() == Peer.REMOTE ? " --launcher 'srun -N2 -n2 --ntasks-per-node=1'" : ""));
        }
        List<String> commands = new ArrayList<>();
        run(runs, Map.of(), "default").ifPresent(commands::add);
        if (!trial.isEmpty()) {
            run(runs, trial, "trial").ifPresent(commands::add);
        }
        return commands;
    }

    private static Optional<String> run(Runs runs, Map<String, String> settings, String name) {
        String variables = runs.with(settings).entrySet().stream()
                .map(variable -> ShellWords.assignment(variable.getKey(), variable.getValue()) + " ")
                .collect(Collectors.joining());
        List<String> commands = runs.judged().stream()
                .filter(timed -> !runs.under(settings).containsKey(timed) && timed.flows() == 1)
                .flatMap(timed -> benchmark(runs, timed).stream())
                .distinct()
                .map(benchmark -> "mpirun -np 2 " + (variables.isEmpty() ? "" : "env " + variables) + benchmark)
                .toList();
        return commands.isEmpty()
                ? Optional.empty()
                : Optional.of("(set -x; " + String.join("; ", commands) + ") >> " + name + ".log 2>&1");
    }

    private static Optional<String> benchmark(Runs runs, Experiment timed) {
        Diagnosis.Finding before = runs.defaults().get(timed);
        if (before != null && before.curve().tool() == Tool.IMB) {
            return Optional.of(Rerun.imb(before.curve()));
        }
        String stem = timed.op() == OperationKind.SEND ? "osu_" : "osu_" + timed.op() + "_";
        return timed.op().reduces()
                ? Optional.empty()
                : Optional.of(stem + (timed.goal() == Goal.THROUGHPUT ? "bw" : "latency") + Rerun.osuBuffers(timed));
    }
}
