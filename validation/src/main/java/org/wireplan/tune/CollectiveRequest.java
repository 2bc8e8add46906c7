package org.wireplan.tune;

import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;

/**
 * A collective to tune on a real MPI.
 *
 * @param ranks how many to start on this machine; under a launcher, how many it must start, if that is to be checked
 * @param machine the profile by which algorithms are short-listed; without one, {@code shm} on one node and else {@code ib-edr}
 * @param sizes the only sizes to tune; without any, all from 8 B up
 * @param allowUnsafe whether a rule may be one that is safe only for some programs
 * @param allowLoss whether the settings may slow other sizes or collectives
 */
public record CollectiveRequest(
        Library library,
        OperationKind kind,
        OptionalInt ranks,
        Optional<HardwareProfile> machine,
        Optional<String> transport,
        SortedSet<Long> sizes,
        boolean allowUnsafe,
        boolean allowLoss) {
    private static final int MOST_LOCAL_RANKS = 1024;
    private static final long MOST_BYTES = 1 << 30;

    public CollectiveRequest {
        sizes = Collections.unmodifiableSortedSet(new TreeSet<>(sizes));
        if (library != Library.OPEN_MPI && library != Library.MPICH) {
            throw new InputException(library + " has no collectives to tune. open-mpi and mpich do.");
        }
        transport.ifPresent(TuneRequest::checkTransport);
        if (ranks.orElse(2) < 2) {
            throw new InputException("A collective is tuned on at least 2 ranks.");
        }
        if (sizes.size() > 100 || sizes.stream().anyMatch(size -> size < 1 || size > MOST_BYTES)) {
            throw new InputException("At most 100 sizes can be tuned, each from 1 B to 1 GiB.");
        }
        sizes.forEach(size -> Operation.of(kind, size).checked());
    }

    /** One for each core, unless the request says. */
    int localRanks() {
        int count = ranks.orElse(Math.max(2, Cores.allowed().size()));
        if (count > MOST_LOCAL_RANKS) {
            throw new InputException(
                    "At most " + MOST_LOCAL_RANKS + " ranks are started on this machine. For more, pass --launcher.");
        }
        return count;
    }
}
