package org.wireplan.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wireplan.executor.WorkloadExecution.PhaseTimes;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.load.Milestones;
import org.wireplan.executor.load.PhaseRun;
import org.wireplan.input.InputException;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.FirstUse;
import org.wireplan.workload.Compute;

/** Runs the phases of a workload's step, each on an idle fabric. */
final class Steps {
    private final HardwareProfile machine;
    private final Placement placement;
    private final RunOptions options;

    Steps(HardwareProfile machine, Placement placement, RunOptions options) {
        this.machine = machine;
        this.placement = placement;
        this.options = options;
    }

    WorkloadExecution run(List<List<Traffic>> phases, List<Compute> computes) {

        phases.forEach(entries -> entries.forEach(this::check));
        Fabric.requireRoomFor(placement.ranks(), machine);
        try (Run run = new Run(options)) {
            List<PhaseTimes> times = new ArrayList<>();
            for (List<Traffic> entries : phases) {
                times.add(runPhase(run, entries, computes.get(times.size())));
            }
            return new WorkloadExecution(times, options.checked(), run.problems(), run.counts(), run.trace());
        }
    }

    private void check(Traffic entry) {
        entry.op().checked();
        int highest = entry.schedule().flow().isAmongAll()
                ? entry.op().conditions().ranks() - 1
                : Math.max(entry.origin(), entry.target());
        if (highest >= placement.ranks()) {
            throw new InputException("A " + entry.op().kind() + " needs rank " + highest + ", but there are only "
                    + placement.ranks() + " ranks.");
        }
    }

    /** A phase with a {@link FirstUse} runs twice, and is weighted by the most uses that any of its entries has. */
    private PhaseTimes runPhase(Run run, List<Traffic> entries, Compute compute) {
        PhaseRun phase = phase(run, entries, true);
        PhaseTimes first = times(phase, compute);
        run.recorder.advance(Math.max(first.timeNanos(), phase.nowNanos()));
        long uses = entries.stream()
                .mapToLong(entry -> entry.op().conditions().uses())
                .max()
                .orElse(1);
        if (uses == 1 || !phase.hasFirstUse()) {
            return first;
        }
        try (Run again = new Run(options)) {
            PhaseTimes later = times(phase(again, entries, false), compute);
            again.problems().forEach(run.bench.findings::report);
            List<Double> entryNanos = IntStream.range(0, entries.size())
                    .mapToObj(i -> Milestones.mean(
                            first.entryNanos().get(i), later.entryNanos().get(i), uses))
                    .toList();
            return new PhaseTimes(Milestones.mean(first.timeNanos(), later.timeNanos(), uses), entryNanos);
        }
    }

    private PhaseRun phase(Run run, List<Traffic> entries, boolean firstUse) {
        return new PhaseRun(
                run.bench,
                machine,
                entries.stream().map(Traffic::entry).toList(),
                new PhaseRun.Rules(placement, machine.nic().queueDepth(), firstUse, false));
    }

    private static PhaseTimes times(PhaseRun phase, Compute compute) {
        double start = compute.overlap() == Compute.Overlap.NONE ? compute.nanos() : 0;
        List<Double> entryNanos = phase.runComputing(compute.holdsCpuNanos()).stream()
                .map(reached -> start + reached.completeNanos())
                .toList();
        return new PhaseTimes(
                entryNanos.stream().reduce(Math.max(compute.nanos(), phase.computedNanos()), Math::max), entryNanos);
    }
}
