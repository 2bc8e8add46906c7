package org.wireplan.collective;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Rounds. What a member sends in one, another receives in the same. */
public final class Exchange implements Pattern {
    /** A member's part of a round: transfers, and perhaps a wait and local work. */
    @FunctionalInterface
    interface Turn {
        void write(int member, long round, Script out);
    }

    private final Group group;
    private final long rounds;
    private final long together;
    private final int busiest;
    private final Turn turn;

    private Exchange(Group group, long rounds, long together, int busiest, Turn turn) {
        this.group = group;
        this.rounds = rounds;
        this.together = together;
        this.busiest = busiest;
        this.turn = turn;
    }

    /** Each round is over before a member starts its next. */
    static Exchange of(Group group, long rounds, Turn turn) {
        return new Exchange(group, rounds, 1, -1, turn);
    }

    static Exchange once(Group group, BiConsumer<Integer, Script> turn) {
        return of(group, 1, (member, round, out) -> turn.accept(member, out));
    }

    /** A member waits only after this many rounds, or with 0 after all. */
    Exchange inBatchesOf(long count) {
        return new Exchange(group, rounds, count == 0 ? rounds : count, busiest, turn);
    }

    /** For rounds in which members differ: the one that has the most to do. */
    Exchange busiestAt(int member) {
        return new Exchange(group, rounds, together, member, turn);
    }

    public long rounds() {
        return rounds;
    }

    /** A rank whose node has as much to do as any: unless the algorithm says, one in the last node that is full. */
    public int busiestRank(int ranksPerNode) {
        if (busiest >= 0) {
            return group.rank(busiest);
        }
        int last = group.rank(group.size() - 1);
        boolean partial = (last + 1) % ranksPerNode != 0 && last >= ranksPerNode;
        return partial ? last - ranksPerNode : last;
    }

    /** The same with fewer rounds, taken evenly from these. */
    public Exchange sampled(long count) {
        double spacing = (double) rounds / (double) count;
        return new Exchange(
                group,
                count,
                together,
                busiest,
                (member, round, out) -> turn.write(member, (long) (((double) round + 0.5) * spacing), out));
    }

    @Override
    public long turns(int rank) {
        return group.member(rank) < 0 ? 0 : rounds;
    }

    @Override
    public void write(int rank, long round, Consumer<Instruction> out) {
        Script script = new Script(group, rank, out);
        turn.write(group.member(rank), round, script);
        if ((round + 1) % together == 0 || round + 1 == rounds) {
            script.await();
        }
    }

    @Override
    public double transfers() {
        return (double) group.size() * (double) rounds;
    }
}
