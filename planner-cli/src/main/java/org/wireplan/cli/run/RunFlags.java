package org.wireplan.cli.run;

import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.OutputFile;
import org.wireplan.cli.output.Terminal;
import org.wireplan.executor.Faults;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Trace;
import org.wireplan.input.InputException;
import org.wireplan.units.Times;
import org.wireplan.validate.Tails;
import picocli.CommandLine.Option;

/** The faults, repeats and trace of a run. */
final class RunFlags {
    private static final double DEFAULT_STALL_NANOS = 10_000;

    @Option(
            names = "--jitter",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "Lengthen CPU steps and latencies at random, by this much on average, as in 10%%.")
    private double jitter;

    @Option(
            names = "--stalls",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The share of work requests before which a NIC's queue stalls.")
    private double stallRate;

    @Option(
            names = "--stall-time",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "How long a stall lasts. Default: 10 us.")
    private @Nullable Double stallNanos;

    @Option(
            names = "--failures",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The share of writes, reads and atomics that complete with an error.")
    private double failureRate;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes the bytes and the faults. Default: 1.")
    private long seed = RunOptions.DEFAULT.seed();

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Run N times for percentiles, and see whether the choice is still best at the 99th.")
    private @Nullable Integer repeat;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            converter = Converters.Output.class,
            description = "Write a Chrome trace, which Perfetto opens. With -, print it in place of the answer.")
    private @Nullable Path trace;

    @Option(names = "--force", description = "Replace the trace file if it exists.")
    private boolean force;

    /** With every fault that was asked for. */
    RunOptions options() {
        if (stallRate > 1 || failureRate > 1) {
            throw new InputException((stallRate > 1 ? "--stalls" : "--failures") + " cannot be over 100%.");
        }
        if (stallNanos != null && stallRate == 0) {
            throw new InputException("--stall-time needs --stalls, as in --stalls 1%.");
        }
        if (repeat != null && repeat > Tails.MAX_RUNS) {
            throw new InputException("--repeat cannot be over " + Tails.MAX_RUNS + ".");
        }
        return RunOptions.DEFAULT.withSeed(seed).withFaults(faults());
    }

    /** For the run that is shown. Beside repeats, which count the aborted runs, it is one that finishes. */
    RunOptions shownRun() {
        RunOptions options = options().withTrace();
        return repeat == null ? options : options.withFaults(faults().withFailures(0));
    }

    /** A workload has no timeline, so it is traced only for a file. */
    RunOptions stepRun() {
        return trace == null ? options() : options().withTrace();
    }

    private Faults faults() {
        Faults faults = Faults.NONE.withJitter(jitter).withFailures(failureRate);
        return stallRate == 0
                ? faults
                : faults.withStalls(stallRate, stallNanos == null ? DEFAULT_STALL_NANOS : stallNanos);
    }

    OptionalInt repeat() {
        return repeat == null ? OptionalInt.empty() : OptionalInt.of(repeat);
    }

    boolean printsTrace() {
        return trace != null && trace.toString().equals("-");
    }

    /** Checks the trace's file now, before slow work, and returns what writes it. */
    Consumer<Trace> openTrace(Terminal terminal) {
        if (trace == null) {
            return unwanted -> {};
        }
        Consumer<String> out = printsTrace()
                ? terminal::print
                : new OutputFile(trace, force, terminal.inputs().all())::write;
        return recorded -> out.accept(recorded.toChromeJson());
    }

    void describe(Answer answer) {
        Faults faults = faults();
        if (!faults.equals(Faults.NONE)) {
            answer.field("seed", seed)
                    .note("Faults, with seed " + seed + ": jitter " + Cell.percent(jitter) + ", stalls "
                            + Cell.percent(stallRate)
                            + (stallRate == 0 ? "" : " of " + Times.format(faults.stallNanos())) + ", failures "
                            + Cell.percent(failureRate) + ". The prediction has none.");
        } else if (repeat != null) {
            answer.note("Without --jitter, --stalls or --failures, every run takes the same time.");
        }
    }
}
