package org.wireplan.tune;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Sizes;
import org.wireplan.workload.Workload;

/**
 * What to tune.
 *
 * @param transport a value of {@code UCX_TLS}, or a libfabric provider for MPICH; without one the library chooses
 * @param sizes how often a workload sends each size, or for MPICH each block size. The workload's total time is then
 *     what is tuned. If it is empty, every octave of sizes counts alike.
 * @param allowLoss whether settings are advised although another operation or goal loses by them
 */
public record TuneRequest(Scenario scenario, Optional<String> transport, Map<Long, Double> sizes, boolean allowLoss) {
    public TuneRequest {
        transport.ifPresent(TuneRequest::checkTransport);
        if (scenario.library() == Library.OPEN_MPI && scenario.op() != OperationKind.SEND) {
            throw new InputException("Open MPI can be tuned only for send.");
        }
        long largest = scenario.space().largestSize();
        sizes.forEach((size, count) -> {
            if (size < 1 || size > largest) {
                throw new InputException(Sizes.format(size) + " is outside the sizes that can be tuned for "
                        + scenario.libraryName() + ", 1 B to " + Sizes.format(largest) + ".");
            }
            if (!(count > 0 && count < 1e18)) {
                throw new InputException("The count for " + Sizes.format(size) + " must be above 0 and below 1e18.");
            }
        });
        sizes = Collections.unmodifiableSortedMap(new TreeMap<>(sizes));
    }

    /** Over the library's own choice of transport, for all sizes alike. */
    public static TuneRequest of(Scenario scenario) {
        return new TuneRequest(scenario, Optional.empty(), Map.of(), false);
    }

    /** Such as {@code tcp} or {@code posix,cma}. */
    public TuneRequest withTransport(String name) {
        return new TuneRequest(scenario, Optional.of(name), sizes, allowLoss);
    }

    /** Tunes the total time of these sizes in bytes, each as often as its count says. */
    public TuneRequest withSizes(Map<Long, Double> counts) {
        return new TuneRequest(scenario, transport, counts, allowLoss);
    }

    /**
     * Tunes the total time of a workload's operations of the scenario's kind between host buffers. For MPICH only the
     * strided ones count, by their blocks' size and in proportion to their bytes. A size beyond those that can be tuned
     * counts, by its bytes, for the largest that can.
     */
    public TuneRequest withWorkload(Workload workload) {
        boolean byBlock = space() instanceof StridedRmaSearch;
        Map<Long, Double> counts = new TreeMap<>();
        workload.counts().forEach((op, count) -> {
            if (isTimed(op) && (!byBlock || meanBlock(op) < op.sizeBytes())) {
                long size = Math.min(byBlock ? meanBlock(op) : op.sizeBytes(), space().largestSize());
                double bytes = (double) op.sizeBytes();
                counts.merge(size, count * (byBlock ? bytes : bytes / size), Double::sum);
            }
        });
        if (counts.isEmpty()) {
            throw new InputException(workload.name() + " has no " + (byBlock ? "strided " : "") + scenario.op()
                    + " between host buffers. Name what to tune with --op.");
        }
        return withSizes(counts);
    }

    /** Takes a gain even if another operation or goal loses by it. */
    public TuneRequest withLossAllowed() {
        return new TuneRequest(scenario, transport, sizes, true);
    }

    private boolean isTimed(Operation op) {
        return op.kind() == scenario.op() && op.sizeBytes() > 0 && op.peer() != Peer.SELF && !op.touchesGpu();
    }

    private static long meanBlock(Operation op) {
        long size = op.sizeBytes();
        return size
                / Math.max(
                        op.origin().layout().blocksBetween(0, size),
                        op.target().layout().blocksBetween(0, size));
    }

    SearchSpace space() {
        return scenario.space();
    }

    static void checkTransport(String name) {
        if (!name.matches("[\\w^\\\\][\\w,;:\\\\]*")) {
            throw new InputException(
                    "\"" + name + "\" is not a list of transports. Expected names such as tcp or posix,cma.");
        }
    }
}
