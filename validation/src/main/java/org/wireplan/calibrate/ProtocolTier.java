package org.wireplan.calibrate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Tool;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.protocol.Tier;

/**
 * One way of sending that a library may pick: the first of these protocols or families that can carry the operation.
 * With none, it is the planner's choice.
 */
record ProtocolTier(List<String> protocols) {
    static final ProtocolTier PLANNERS_CHOICE = of();
    static final ProtocolTier INLINE = of(Tier.INLINE, true);
    static final ProtocolTier ZERO_COPY = of(Tier.ZERO_COPY, false);
    private static final ProtocolTier FROM_USERS_BUFFER = of(Tier.GATHERED, true);

    static final List<ProtocolTier> IN_ORDER = all(true);

    /** A stream of pipelines takes the cost model a hundred times as long, so a fit to a stream first does without. */
    static final List<ProtocolTier> UNPIPELINED = all(false);

    private static List<ProtocolTier> all(boolean withPipelines) {
        return Stream.of(Tier.values())
                .map(tier -> of(tier, withPipelines))
                .filter(tier -> !tier.isOpen())
                .toList();
    }

    /** A library uses every rail that it can. */
    private static ProtocolTier of(Tier tier, boolean withPipelines) {
        return new ProtocolTier(Catalogue.standard().protocols().stream()
                .filter(protocol -> protocol.tier().equals(Optional.of(tier)) && (withPipelines || !protocol.cuts()))
                .map(Protocol::id)
                .sorted(Comparator.comparing(id -> !id.endsWith("-striped")))
                .toList());
    }

    /** Whether any of its protocols passes a test. */
    boolean has(Predicate<Protocol> test) {
        return protocols.stream()
                .flatMap(id -> Catalogue.standard().find(id).stream())
                .anyMatch(test);
    }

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
