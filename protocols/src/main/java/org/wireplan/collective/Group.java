package org.wireplan.collective;

import java.util.function.IntUnaryOperator;

/**
 * Ranks that take part in a pattern, as members counted from 0.
 *
 * @param members gives -1 for a rank that is none
 */
public record Group(int size, IntUnaryOperator ranks, IntUnaryOperator members) {
    static Group of(int size) {
        return new Group(size, member -> member, rank -> rank);
    }

    public int rank(int member) {
        return ranks.applyAsInt(member);
    }

    /** -1 for a rank that is none. */
    public int member(int rank) {
        int member = members.applyAsInt(rank);
        return member < 0 || member >= size ? -1 : member;
    }

    /** Another group of these members, by the ways from its numbers to this one's and back. */
    Group select(int count, IntUnaryOperator toOld, IntUnaryOperator toNew) {
        return new Group(
                count,
                member -> rank(toOld.applyAsInt(member)),
                rank -> member(rank) < 0 ? -1 : toNew.applyAsInt(member(rank)));
    }

    Group first(int count) {
        return new Group(count, ranks, members);
    }

    /** Counted round from {@code root}. */
    Group from(int root) {
        return select(size, member -> (member + root) % size, old -> Math.floorMod(old - root, size));
    }

    /** {@code root}, and then the others in their order. */
    Group ledBy(int root) {
        return select(
                size,
                member -> member == 0 ? root : member <= root ? member - 1 : member,
                old -> old == root ? 0 : old < root ? old + 1 : old);
    }

    Group reversed() {
        return select(size, member -> size - 1 - member, old -> size - 1 - old);
    }
}
