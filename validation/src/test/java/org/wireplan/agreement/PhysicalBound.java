package org.wireplan.agreement;

import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Link;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** The time that no protocol can beat: the bytes over the narrowest part of their path, and the latencies to cross. */
final class PhysicalBound {
    private PhysicalBound() {}

    static double nanos(Operation op, HardwareProfile machine) {
        long size = op.sizeBytes();
        boolean localOnly = op.goal() == Goal.LOCAL && op.kind() != OperationKind.GET;
        if (op.peer() == Peer.SELF || localOnly || (size == 0 && op.kind() != OperationKind.SEND)) {
            return 0;
        }
        double latency = machine.link().latency().at(size);
        double bandwidth = allRails(machine.link(), size);
        if (op.peer() == Peer.NODE && machine.node() != null) {
            latency = machine.node().latency().at(size);
            bandwidth = machine.node().bandwidth().at(size);
            if (machine.node().hasCopies()) {
                // A rank can then copy by itself, with no message, at the rate of the fastest kind of copy.
                var node = machine.node();
                latency = op.kind() == OperationKind.SEND ? latency : 0;
                bandwidth = Math.max(
                        bandwidth,
                        node.bounceBandwidth() == null
                                ? 0
                                : node.bounceBandwidth().at(size));
                bandwidth = Math.max(
                        bandwidth,
                        node.kernelCopy() == null
                                ? 0
                                : node.kernelCopy().bandwidth().at(size));
            }
        }
        double least =
                way(op, latency, bandwidth, crossings(op), op.conditions().ranks());
        if (op.peer() == Peer.NODE && op.touchesGpu() && machine.gpu().peer() != null) {
            // One copy between the GPUs does it, and every origin has an engine of its own.
            var peer = machine.gpu().peer();
            least = Math.min(
                    least, way(op, peer.latency().at(size), peer.bandwidth().at(size), 1, 1));
        }
        return least;
    }

    private static double way(Operation op, double latency, double bandwidth, int crossings, int sharers) {
        // A memset's bytes may be made at the target.
        double moving = op.kind() == OperationKind.MEMSET ? 0 : (double) op.sizeBytes() * sharers / bandwidth;
        return op.goal() == Goal.THROUGHPUT ? moving : moving + crossings * latency;
    }

    /** A get must ask first, and the origin of any other one-sided operation must hear back. */
    private static int crossings(Operation op) {
        boolean hearsBack = op.goal() == Goal.LATENCY && op.kind() != OperationKind.SEND;
        return op.kind() == OperationKind.GET || hearsBack ? 2 : 1;
    }

    private static double allRails(Link link, long size) {
        double bus = link.busBandwidth() == null
                ? Double.POSITIVE_INFINITY
                : link.busBandwidth().at(size);
        double each = Math.min(bus, link.bandwidth().at(size));
        List<Double> limits = link.railBandwidths();
        double sum = limits.isEmpty()
                ? each * link.rails()
                : limits.stream().mapToDouble(limit -> Math.min(limit, each)).sum();
        return Math.min(sum, bus);
    }
}
