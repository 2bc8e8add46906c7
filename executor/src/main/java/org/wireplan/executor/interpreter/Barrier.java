package org.wireplan.executor.interpreter;

import java.util.ArrayDeque;
import java.util.function.IntFunction;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Listener;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.fabric.Verb;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.fabric.Work;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Rounds;
import org.wireplan.schedule.Step;

/** One barrier among the first ranks of a fabric. Each rank acts only on its own notify and on what it has heard. */
public final class Barrier {
    /** Whoever waits for it. */
    public interface Owner {
        void released(int rank);

        void broken(String problem);
    }

    private static final int RELEASE = -1;

    private final Verb signalVerb;
    private final Owner owner;
    private final boolean central;

    private final int rounds;
    private final Port[] ports;
    private final boolean[] notified;
    /** For each rank, one bit for each round in which it has heard. */
    private final int[] heard;

    private final int[] nextRound;
    private final ArrayDeque<Signal> idle = new ArrayDeque<>();
    private int notifiedRanks;
    private int heardByRoot;

    public Barrier(IntFunction<Port> portOfRank, Costs costs, Rounds flow, Owner owner) {
        if (!(flow.body().action() instanceof Action.Message message)) {
            throw new IllegalArgumentException("a barrier is made of messages, not of " + flow.body());
        }
        int ranks = costs.op.conditions().ranks();

        this.owner = owner;
        central = flow.pattern() == Rounds.Pattern.CENTRAL && ranks > 1;
        signalVerb = Verb.of(costs, Step.signal(Role.ORIGIN, message.headerBytes()), 0);
        rounds = Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
        ports = new Port[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            ports[rank] = portOfRank.apply(rank);
        }
        notified = new boolean[ranks];
        heard = new int[ranks];
        nextRound = new int[ranks];
    }

    public void notifyFrom(int rank) {
        notified[rank] = true;
        notifiedRanks++;
        if (central) {
            send(rank, ports.length - 1, 0);
        } else {
            advance(rank);
        }
    }

    public boolean hasNotified(int rank) {
        return notified[rank];
    }

    private void hear(int rank, int round) {
        if (!central) {
            heard[rank] |= 1 << round;
            advance(rank);
        } else if (round == RELEASE) {
            release(rank);
        } else if (++heardByRoot == ports.length) {
            for (int other = 0; other < ports.length; other++) {
                send(rank, other, RELEASE);
            }
        }
    }

    private void advance(int rank) {
        int roundsHeard = Integer.numberOfTrailingZeros(~heard[rank]);
        while (notified[rank] && nextRound[rank] <= roundsHeard) {
            int round = nextRound[rank]++;
            if (round == rounds) {
                release(rank);
            } else {
                send(rank, (rank + (1 << round)) % ports.length, round);
            }
        }
    }

    private void release(int rank) {
        if (notifiedRanks < ports.length) {
            owner.broken("rank " + rank + " left the barrier before every rank had entered it");
        }
        owner.released(rank);
    }

    private void send(int from, int to, int round) {
        Signal signal = idle.isEmpty() ? new Signal() : idle.removeLast();

        signal.to = to;
        signal.round = round;

        ports[from].submit(signal.message, ports[to], signal);
    }

    private final class Signal implements Listener {
        final Work message = signalVerb.newWork(this);
        int to;
        int round;

        @Override
        public void begin(Work work) {
            try {
                work.start();
            } catch (Violation violation) {
                owner.broken("a barrier's message breaks a rule: " + violation.getMessage());
            }
        }

        @Override
        public void posted(Work work) {}

        @Override
        public void arrived(Work work) {
            hear(to, round);
        }

        @Override
        public void completed(Work work) {}

        @Override
        public void ended(Work work) {
            idle.addLast(this);
        }
    }
}
