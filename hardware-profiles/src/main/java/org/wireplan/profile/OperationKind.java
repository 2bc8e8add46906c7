package org.wireplan.profile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.words.Words;

/** What an operation does. */
public enum OperationKind {
    PUT,
    GET,
    SEND,
    MEMSET,
    ATOMIC,
    FETCH_ATOMIC,
    CSWAP,
    ACCUMULATE,
    GET_ACCUMULATE,
    BARRIER,
    /** A put, and then a flag at the target that is never seen before the data. */
    PUT_SIGNAL,
    BCAST,
    REDUCE,
    ALLREDUCE,
    REDUCE_SCATTER,
    ALLGATHER,
    ALLTOALL,
    GATHER,
    SCATTER;

    /** All but the collectives that move data. */
    public static final List<OperationKind> POINT_TO_POINT =
            Stream.of(values()).filter(kind -> !kind.isCollective()).toList();

    public static final List<OperationKind> COLLECTIVES =
            Stream.of(values()).filter(OperationKind::isCollective).toList();

    public static OperationKind parse(String text) {
        return Words.parse(
                text,
                "an operation",
                OperationKind.class,
                Map.of(
                        "write",
                        PUT,
                        "read",
                        GET,
                        "cas",
                        CSWAP,
                        "acc",
                        ACCUMULATE,
                        "broadcast",
                        BCAST,
                        "all-reduce",
                        ALLREDUCE,
                        "all-gather",
                        ALLGATHER,
                        "all-to-all",
                        ALLTOALL));
    }

    /** Whether it combines an operand with the target's elements. */
    public boolean reduces() {
        return isSingleElement() || this == ACCUMULATE || this == GET_ACCUMULATE;
    }

    /** Whether the target's old elements come back. */
    public boolean fetches() {
        return this == FETCH_ATOMIC || this == CSWAP || this == GET_ACCUMULATE;
    }

    /** Whether the target makes no call of its own for it. */
    public boolean isOneSided() {
        return this != SEND && !isAmongAll();
    }

    /** Whether it is a barrier or a collective, and so not between two ranks. */
    public boolean isAmongAll() {
        return this == BARRIER || isCollective();
    }

    /** Whether all ranks call it to move data. A barrier moves none. */
    public boolean isCollective() {
        return compareTo(BCAST) >= 0;
    }

    /** Whether it is a collective that adds up the ranks' vectors. */
    public boolean sums() {
        return this == REDUCE || this == ALLREDUCE || this == REDUCE_SCATTER;
    }

    public boolean hasRoot() {
        return this == BCAST || this == REDUCE || this == GATHER || this == SCATTER;
    }

    /** Whether it is a collective whose size is that of one block, of which there is one for each rank. */
    public boolean movesBlocks() {
        return isCollective() && !sums() && this != BCAST;
    }

    public boolean canBeBatched() {
        return this == PUT || this == GET || reduces();
    }

    /** Whether its size is that of its datatype. */
    public boolean isSingleElement() {
        return this == ATOMIC || this == FETCH_ATOMIC || this == CSWAP;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }

    /** What an MPI call does, as in {@code MPI_Isend} or {@code Fetch_and_op}. Empty for one that is none of these. */
    private static Optional<OperationKind> ofMpiCall(String name) {
        String call = name.strip().toLowerCase(Locale.ROOT).replaceAll("^p?mpi_|(?:_init)?(?:_c|_f08)?_{0,2}$", "");
        return Optional.ofNullable(
                switch (call) {
                    case "put", "rput" -> PUT;
                    case "get", "rget" -> GET;
                    case "accumulate", "raccumulate" -> ACCUMULATE;
                    case "get_accumulate", "rget_accumulate" -> GET_ACCUMULATE;
                    case "fetch_and_op" -> FETCH_ATOMIC;
                    case "compare_and_swap" -> CSWAP;
                    default -> call.matches("i?[bsr]?send|i?sendrecv(?:_replace)?") ? SEND : null;
                });
    }

    /** An operation under its own name or MPI's, if the text is one. */
    public static Optional<OperationKind> named(String text) {
        try {
            return ofMpiCall(text).or(() -> Optional.of(parse(text)));
        } catch (InputException e) {
            return Optional.empty();
        }
    }
}
