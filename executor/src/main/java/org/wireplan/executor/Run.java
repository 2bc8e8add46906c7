package org.wireplan.executor;

import java.util.List;
import org.wireplan.executor.fabric.Noise;
import org.wireplan.executor.fabric.Tally;
import org.wireplan.executor.fabric.Tracer;
import org.wireplan.executor.load.Bench;

/** A bench that is set up by the caller's options, and read as the public records. */
final class Run implements AutoCloseable {
    final Bench bench;
    final Recorder recorder = new Recorder();

    Run(RunOptions options) {
        Faults faults = options.faults();
        Noise noise = new Noise(
                faults.jitter(), faults.stallRate(), faults.stallNanos(), faults.failureRate(), options.seed());
        bench = new Bench(options.seed(), noise, options.traced() ? recorder : Tracer.NONE, options.checked());
    }

    Counts counts() {
        Tally tally = bench.tally;
        return new Counts(
                tally.bytesMoved,
                tally.bytesCopied,
                tally.packets,
                tally.messages,
                tally.refusals,
                tally.retries,
                tally.failures);
    }

    List<PairTraffic> traffic() {
        return bench.ledger
                .rows()
                .map(row -> new PairTraffic(row.from, row.to, row.messages, row.payloadBytes))
                .toList();
    }

    List<String> problems() {
        return bench.findings.problems();
    }

    Trace trace() {
        return recorder.trace();
    }

    @Override
    public void close() {
        bench.close();
    }
}
