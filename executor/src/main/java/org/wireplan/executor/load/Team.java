package org.wireplan.executor.load;

import java.util.Arrays;
import org.wireplan.collective.Instruction;
import org.wireplan.collective.RankProgram;
import org.wireplan.collective.Span;
import org.wireplan.profile.OperationKind;

/** The ranks of one call of a collective or a barrier. Each acts only on its own entry and on what reaches it. */
public final class Team {
    /** Whoever waits for it. */
    public interface Owner {
        void finished(int rank);

        void broken(String problem);

        /** Where a span of a rank's buffers lies. A barrier has none. */
        default long address(int rank, Span span) {
            return 0;
        }

        default void started(int rank, Instruction.Transfer transfer) {}
    }

    final Transfers transfers;
    final Owner owner;
    private final RankRunner[] runners;
    private int enteredRanks;

    public Team(Transfers transfers, Owner owner) {
        this.transfers = transfers;
        this.owner = owner;
        this.runners = new RankRunner[transfers.op.conditions().ranks()];
        Arrays.setAll(
                runners,
                rank -> new RankRunner(this, rank, transfers.port(rank), new RankProgram(transfers.patterns, rank)));
    }

    public void enter(int rank) {
        enteredRanks++;
        runners[rank].enter();
    }

    public boolean hasEntered(int rank) {
        return runners[rank].hasEntered();
    }

    RankRunner runner(int rank) {
        return runners[rank];
    }

    void finished(int rank) {
        if (enteredRanks < runners.length && transfers.op.kind() == OperationKind.BARRIER) {
            owner.broken("rank " + rank + " left the barrier before every rank had entered it");
        }
        owner.finished(rank);
    }
}
