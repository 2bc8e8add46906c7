package org.wireplan.collective;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A tree over members, whose root is member 0. Children are in the order in which they are served. */
record Tree(Sweep.Growth growth, IntBinaryOperator parents, Children offspring) {
    @FunctionalInterface
    interface Children {
        int[] of(int member, int size);
    }

    static final Tree FLAT = new Tree(
            Sweep.Growth.LINEAR,
            (member, size) -> 0,
            (member, size) -> IntStream.range(1, member == 0 ? size : 1).toArray());

    /** Open MPI's, which is no heap: 1 has 3 and 5. */
    static final Tree BINARY = logarithmic(
            (member, size) -> {
                int width = Integer.highestOneBit(member + 1) / 2;
                return member + 1 - width < 2 * width ? member - width : member - 2 * width;
            },
            (member, size) -> below(
                    size, member + Integer.highestOneBit(member + 1), member + 2 * Integer.highestOneBit(member + 1)));

    /** A member's children add a bit above its highest. */
    static final Tree RISING_BINOMIAL = logarithmic(
            (member, size) -> member - Integer.highestOneBit(member),
            (member, size) -> IntStream.iterate(
                            Math.max(1, 2 * Integer.highestOneBit(member)), d -> member + d < size, d -> 2 * d)
                    .map(d -> member + d)
                    .toArray());

    /** Each subtree is a block of members. The nearest child is first. */
    static final Tree BLOCK_BINOMIAL = logarithmic(
            (member, size) -> member - Integer.lowestOneBit(member),
            (member, size) -> IntStream.iterate(1, d -> (member & d) == 0 && member + d < size, d -> 2 * d)
                    .map(d -> member + d)
                    .toArray());

    /** Over members in falling order of rank, so that a sum up it keeps the order of its operands. */
    static final Tree IN_ORDER = logarithmic((member, size) -> inOrder(member, size)[0], (member, size) -> {
        int count = inOrder(member, size)[1];
        return IntStream.of(member + 1, member + count - count / 2)
                .filter(child -> child < member + count)
                .distinct()
                .toArray();
    });

    /** The root feeds this many chains. */
    static Tree chains(int fanout) {
        IntFunction<Blocks> runs =
                size -> Blocks.even(size - 1L, 1, Math.max(1, Math.min(Math.min(32, fanout), size - 1)));
        IntFunction<int[]> heads = size -> LongStream.range(0, runs.apply(size).count())
                .mapToInt(run -> 1 + (int) runs.apply(size).start().applyAsLong(run))
                .toArray();
        return new Tree(
                Sweep.Growth.LINEAR,
                (member, size) -> Arrays.binarySearch(heads.apply(size), member) >= 0 ? 0 : member - 1,
                (member, size) -> member == 0
                        ? below(size, heads.apply(size))
                        : Arrays.binarySearch(heads.apply(size), member + 1) >= 0
                                ? new int[0]
                                : below(size, member + 1));
    }

    /** The farthest children are first. Of radix 2, it is the block binomial tree in that order. */
    static Tree knomial(int radix) {
        return logarithmic(
                (member, size) -> (int) (member - member % (lowestPlace(member, radix, size) * radix)),
                (member, size) -> LongStream.iterate(
                                lowestPlace(member, radix, size) / radix, d -> d > 0, d -> d / radix)
                        .flatMap(d -> LongStream.range(1, Math.min(radix, size)).map(j -> member + j * d))
                        .filter(child -> child < size)
                        .mapToInt(Math::toIntExact)
                        .toArray());
    }

    /** -1 for the root. */
    int parent(int member, int size) {
        return member == 0 ? -1 : parents.applyAsInt(member, size);
    }

    int[] children(int member, int size) {
        return offspring.of(member, size);
    }

    private static Tree logarithmic(IntBinaryOperator parents, Children children) {
        return new Tree(Sweep.Growth.LOGARITHMIC, parents, children);
    }

    private static int[] below(int size, int... members) {
        return IntStream.of(members).filter(member -> member < size).toArray();
    }

    /** The value of a member's lowest digit that is not 0. For the root, one beyond all members. */
    private static long lowestPlace(int member, int radix, int size) {
        long place = 1;
        while (place < size && member % (place * radix) == 0) {
            place *= radix;
        }
        return place;
    }

    /** A member's parent, and the size of its subtree. */
    private static int[] inOrder(int member, int size) {
        int parent = -1;
        int count = size;
        for (int top = 0; top != member; ) {
            int second = top + count - count / 2;
            parent = top;
            top = member < second ? top + 1 : second;
            count = member < second ? count - 1 - count / 2 : count / 2;
        }
        return new int[] {parent, count};
    }
}
