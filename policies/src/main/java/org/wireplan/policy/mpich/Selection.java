package org.wireplan.policy.mpich;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** How MPICH chooses a collective's algorithm, for built-in operations and with the device's own collectives off. */
public record Selection(KnobValues knobs) implements CollectivePolicy {
    public static final String DEVICE = "MPIR_CVAR_DEVICE_COLLECTIVES";
    public static final String FILE = "MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE";

    /** The variable that forces an algorithm of this collective. */
    public static String variable(OperationKind kind) {
        return "MPIR_CVAR_" + kind.name() + "_INTRA_ALGORITHM";
    }

    @Override
    public List<Variant> variants(OperationKind kind) {
        int throttle =
                kind == OperationKind.ALLTOALL ? knobs.get(MpichKnobs.THROTTLE).intValue() : 0;
        return Algorithms.mpich(kind).stream()
                .map(algorithm -> new Variant(algorithm, 0, 0, 2, throttle))
                .toList();
    }

    @Override
    public Decision decide(Operation op) {
        String forced = knobs.get(Objects.requireNonNull(MpichKnobs.ALGORITHMS.get(op.kind())));
        if (forced.equals("auto")) {
            return builtIn(op, "");
        }
        Variant variant = variant(op, forced);
        return variant.refusal(op)
                .map(reason -> builtIn(op, forced + " is forced but " + reason + ", so "))
                .orElse(new Decision(variant, variable(op.kind()) + " forces it"));
    }

    private Decision builtIn(Operation op, String lead) {
        int ranks = op.conditions().ranks();
        long size = op.sizeBytes();
        boolean power = Integer.bitCount(ranks) == 1;
        boolean few = size / op.unitBytes() < Integer.highestOneBit(ranks);
        String name = switch (op.kind()) {
            case BCAST ->
                ranks < 8 || size <= 12288
                        ? "binomial"
                        : power && size <= 524288 ? "scatter_recursive_doubling_allgather" : "scatter_ring_allgather";
            case REDUCE -> size <= 2048 || few ? "binomial" : "reduce_scatter_gather";
            case ALLREDUCE -> size <= 8 || few ? "recursive_doubling" : "reduce_scatter_allgather";
            case REDUCE_SCATTER -> size < 524288 ? "recursive_halving" : "pairwise";
            case ALLGATHER ->
                size * ranks >= (power ? 524288 : 81920) ? "ring" : power ? "recursive_doubling" : "brucks";
            case ALLTOALL -> ranks >= 8 && size <= 256 ? "brucks" : size <= 32768 ? "scattered" : "pairwise";
            default -> "binomial";
        };
        boolean maySplit = op.conditions().ranksPerNode() > 1
                && !knobs.get(MpichKnobs.DEVICE_COLLECTIVES).equals("none")
                && Set.of(OperationKind.BCAST, OperationKind.REDUCE, OperationKind.ALLREDUCE)
                        .contains(op.kind());
        return new Decision(
                variant(op, name),
                lead + "the built-in selection takes it for " + Sizes.format(size) + " on " + ranks + " ranks"
                        + (maySplit ? ". The device may split this call by node unless " + DEVICE + " is none" : ""));
    }

    private Variant variant(Operation op, String name) {
        return variants(op.kind()).stream()
                .filter(each -> each.algorithm().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
