package org.wireplan.tune;

import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.util.List;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;

/**
 * Finds settings that beat a library's defaults.
 *
 * <pre>{@code
 * TuneRequest request = TuneRequest.of(Scenario.of(Library.UCX)).withTransport("tcp");
 * Tuning tuning = Tuner.measure(request, Rig.local(), Progress.SILENT);
 * System.out.print(tuning.script());
 * }</pre>
 */
public final class Tuner {
    private Tuner() {}

    /**
     * Measures the installed library. Interrupting the thread ends the benchmarks; the result then holds what was
     * measured, and the thread stays interrupted.
     *
     * @throws InputException if a program is missing, or the benchmark does not run even with the defaults
     */
    public static Tuning measure(TuneRequest request, Rig rig, Progress progress) {
        long start = System.nanoTime();
        if (!rig.isLocal()) {
            Programs.require(rig.launcher().get(0), rig, "It is the launcher; load its module or give its full path.");
        }
        OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
        try (ScratchDirectory scratch = new ScratchDirectory(rig)) {
            Benchmark benchmark = request.scenario().library() == Library.UCX
                    ? new Perftest(request, rig, scratch)
                    : request.scenario().op() == OperationKind.SEND
                            ? new MpiTransfers(request, rig, scratch)
                            : new StridedRma(request, rig, scratch);
            LiveTuning live = new LiveTuning(request, rig, benchmark, () -> System.nanoTime() - start, progress);
            int cores = Cores.allowed().size();
            live.warnIfBusy(system.getSystemLoadAverage(), cores > 0 ? cores : system.getAvailableProcessors());
            return live.tune();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            Recording nothing = new Recording(request.transport().orElse("auto"));
            return new Findings(request, nothing, rig.inherited(), List.of("The tuning was interrupted."))
                    .withoutProposal(false);
        }
    }

    /** Tunes from saved measurements, such as those of {@link Readings#csv}, and runs nothing. */
    public static Tuning fromSaved(TuneRequest request, TextFile csv) {
        return new SavedTuning(request, csv).tune();
    }

    /** The commands that {@link #measure} would run, as lines of a shell script. */
    public static List<String> commands(TuneRequest request, Rig rig) {
        return DryRun.lines(request, rig);
    }
}
