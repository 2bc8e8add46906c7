package org.wireplan.calibrate;

import java.util.List;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Tool;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/**
 * One way of sending that a library may pick: the first of these protocols or families that can carry the operation.
 * With none, it is the planner's choice.
 */
record ProtocolTier(List<String> protocols) {
    static final ProtocolTier PLANNERS_CHOICE = of();
    static final ProtocolTier INLINE = of("inject/send", "inject/write", "inject/send-mapped", "inject/write-mapped");

    private static final ProtocolTier FROM_USERS_BUFFER = of("zcopy/eager", "zcopy/eager-multi");

    /** The order in which libraries go through them as messages grow. */
    static final List<ProtocolTier> IN_ORDER = List.of(
            INLINE,
            of("zcopy/atomic", "pack/atomic"),
            of("am/short", "am/short-mapped"),
            of("pack/eager-mapped", "pack/write-mapped", "pack/read-mapped", "am/medium-mapped"),
            of("am/medium", "am/chunked"),
            of("pack/eager", "pack/eager-multi", "pack/write", "pack/read"),
            FROM_USERS_BUFFER,
            of("am/rendezvous", "am/long"),
            of("pack/rendezvous-staged", "pack/staged"),
            of(
                    "zcopy/write-striped",
                    "zcopy/write",
                    "zcopy/read-striped",
                    "zcopy/read",
                    "zcopy/rendezvous-read-striped",
                    "zcopy/rendezvous-read"),
            of(
                    "zcopy/rendezvous-write-striped",
                    "zcopy/rendezvous-write",
                    "am/rendezvous-long",
                    "emulation/target-read",
                    "emulation/target-write"));

    /** A stream of pipelines takes the cost model a hundred times as long, so a fit to a stream first does without. */
    static final List<ProtocolTier> UNPIPELINED = IN_ORDER.stream()
            .map(tier -> new ProtocolTier(tier.protocols().stream()
                    .filter(id -> !id.matches(".*(-multi|chunked|staged)|am/(rendezvous|long).*|pack/(write|read).*"))
                    .toList()))
            .filter(tier -> !tier.isOpen())
            .toList();

    static ProtocolTier of(String... protocols) {
        return new ProtocolTier(List.of(protocols));
    }

    /** What the benchmark itself fixed. perftest has no library under it: it sends inline up to the limit it prints. */
    static ProtocolTier knownFor(Curve curve, long sizeBytes) {
        Experiment experiment = curve.experiment();
        String forced = experiment.forced().protocol();
        if (forced != null) {
            return of(forced);
        }
        Long inline = curve.stated().inlineBytes();
        boolean carries = experiment.op() == OperationKind.SEND || experiment.op() == OperationKind.PUT;
        if (curve.tool() != Tool.PERFTEST || (carries && inline == null)) {
            return PLANNERS_CHOICE;
        }
        if (carries && inline != null && sizeBytes <= inline) {
            return INLINE;
        }
        if (experiment.op() == OperationKind.SEND && experiment.goal() == Goal.THROUGHPUT) {
            // A verbs send lands in place, and in a stream a handshake hides behind the data.
            return of("zcopy/eager", "zcopy/rendezvous-write");
        }
        return experiment.op() == OperationKind.SEND
                ? FROM_USERS_BUFFER
                : of("zcopy/write", "zcopy/read", "zcopy/atomic");
    }

    boolean isOpen() {
        return protocols.isEmpty();
    }

    boolean isInline() {
        return !isOpen() && protocols.get(0).startsWith("inject");
    }
}
