package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.profile.OperationKind;

/** Each library's algorithms for a collective, under its own names. */
public final class Algorithms {
    /** How many peers MPICH's scattered alltoall has open by default. */
    public static final int MPICH_THROTTLE = 32;

    static final String FEW_ELEMENTS = "there are too few elements for the ranks";
    static final String ENOUGH_ELEMENTS = "an element for each of the largest power of two of the ranks";
    static final String TWO_RANKS = "exactly 2 ranks";

    private Algorithms() {}

    /** Those of {@code coll/tuned}, in the order of their numbers, which start at 1. */
    public static List<Algorithm> openMpi(OperationKind kind) {
        return switch (kind) {
            case BCAST ->
                List.of(
                        Broadcasts.LINEAR,
                        Broadcasts.CHAIN,
                        Broadcasts.PIPELINE,
                        Broadcasts.SPLIT_BINARY,
                        Broadcasts.BINARY,
                        Broadcasts.BINOMIAL,
                        Broadcasts.KNOMIAL,
                        Broadcasts.SCATTER_DOUBLING,
                        Broadcasts.SCATTER_RING);
            case REDUCE ->
                List.of(
                        Reductions.LINEAR,
                        Reductions.CHAIN,
                        Reductions.PIPELINE,
                        Reductions.BINARY,
                        Reductions.BINOMIAL,
                        Reductions.IN_ORDER,
                        Reductions.RABENSEIFNER);
            case ALLREDUCE ->
                List.of(
                        AllReductions.LINEAR,
                        AllReductions.NONOVERLAPPING,
                        AllReductions.DOUBLING,
                        AllReductions.RING,
                        AllReductions.SEGMENTED_RING,
                        AllReductions.RABENSEIFNER);
            case REDUCE_SCATTER ->
                List.of(
                        ReduceScatters.NONOVERLAPPING,
                        ReduceScatters.HALVING,
                        ReduceScatters.RING,
                        ReduceScatters.BUTTERFLY);
            case ALLGATHER ->
                List.of(
                        AllGathers.LINEAR,
                        AllGathers.BRUCK,
                        AllGathers.DOUBLING,
                        AllGathers.RING,
                        AllGathers.NEIGHBOR,
                        AllGathers.TWO_PROC,
                        AllGathers.SPARBIT);
            case ALLTOALL ->
                List.of(
                        AllToAlls.LINEAR,
                        AllToAlls.PAIRWISE,
                        AllToAlls.BRUCK,
                        AllToAlls.LINEAR_SYNC,
                        AllToAlls.TWO_PROC);
            case GATHER -> List.of(Gathers.LINEAR, Gathers.BINOMIAL, Gathers.LINEAR_SYNC);
            case SCATTER -> List.of(Gathers.SCATTER_LINEAR, Gathers.SCATTER_BINOMIAL, Gathers.SCATTER_NONBLOCKING);
            default -> List.of();
        };
    }

    public static List<Algorithm> mpich(OperationKind kind) {
        return switch (kind) {
            case BCAST ->
                List.of(Broadcasts.MPICH_BINOMIAL, Broadcasts.MPICH_SCATTER_DOUBLING, Broadcasts.MPICH_SCATTER_RING);
            case REDUCE -> List.of(Reductions.BINOMIAL.whole(), Reductions.MPICH_HALVING);
            case ALLREDUCE -> List.of(AllReductions.DOUBLING, AllReductions.MPICH_HALVING, AllReductions.MPICH_RING);
            case REDUCE_SCATTER ->
                List.of(ReduceScatters.HALVING, ReduceScatters.MPICH_PAIRWISE, ReduceScatters.MPICH_DOUBLING);
            case ALLGATHER ->
                List.of(
                        AllGathers.BRUCK.named("brucks"),
                        AllGathers.DOUBLING.needing("a power of two of ranks", call -> call.core() == call.ranks()),
                        AllGathers.RING);
            case ALLTOALL ->
                List.of(AllToAlls.BRUCK.named("brucks"), AllToAlls.MPICH_PAIRWISE, AllToAlls.MPICH_SCATTERED);
            case GATHER -> List.of(Gathers.BINOMIAL);
            case SCATTER -> List.of(Gathers.SCATTER_BINOMIAL);
            default -> List.of();
        };
    }

    /** Open MPI's; then those of MPICH and GASNet that differ from them, under a prefix; then the two-level forms. */
    public static List<Algorithm> all(OperationKind kind) {
        List<Algorithm> all = new ArrayList<>(openMpi(kind));
        List<Algorithm> mpich = switch (kind) {
            case BCAST ->
                List.of(Broadcasts.MPICH_BINOMIAL, Broadcasts.MPICH_SCATTER_DOUBLING, Broadcasts.MPICH_SCATTER_RING);
            case REDUCE -> List.of(Reductions.MPICH_HALVING);
            case ALLREDUCE -> List.of(AllReductions.MPICH_HALVING, AllReductions.MPICH_RING);
            case REDUCE_SCATTER -> List.of(ReduceScatters.MPICH_PAIRWISE, ReduceScatters.MPICH_DOUBLING);
            case ALLTOALL -> List.of(AllToAlls.MPICH_PAIRWISE, AllToAlls.MPICH_SCATTERED);
            default -> List.of();
        };
        mpich.forEach(algorithm -> all.add(algorithm.named("mpich_" + algorithm.name())));
        // With the barriers without which a rank could not rely on its buffers as it does in MPI.
        for (GasnetForm form : GasnetForm.of(kind)) {
            if (form != GasnetForm.EAGER) {
                Algorithm algorithm = form.algorithm(form != GasnetForm.RENDEZVOUS, true);
                all.add(algorithm.named("gasnet_" + algorithm.name()));
            }
        }
        List<Algorithm> across = switch (kind) {
            case BCAST -> List.of(Broadcasts.BINOMIAL, Broadcasts.BINARY, Broadcasts.SCATTER_DOUBLING);
            case REDUCE -> List.of(Reductions.BINOMIAL, Reductions.BINARY, Reductions.RABENSEIFNER);
            case ALLREDUCE -> List.of(AllReductions.DOUBLING, AllReductions.RABENSEIFNER);
            default -> List.of();
        };
        across.forEach(algorithm -> all.add(TwoLevels.of(algorithm)));
        return all;
    }

    /** In any letter case, and with hyphens or underscores. */
    public static Optional<Algorithm> named(String name, List<Algorithm> among) {
        String wanted = name.strip().replace('-', '_');
        return among.stream()
                .filter(algorithm -> algorithm.name().replace('-', '_').equalsIgnoreCase(wanted))
                .findFirst();
    }
}
