package org.wireplan.executor.check;

import java.util.SplittableRandom;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.executor.memory.Tile;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Place;

/**
 * The target's elements, which any number of origins reduce into. All use the same operands, so each element must pass
 * through one series of values in whatever order they come, and each fetch must see a different step of it.
 */
final class SharedWords {
    /** Elements repeat after this many, a prime. */
    private static final int PERIOD = 251;

    private static final int DRAWS_FOR_A_CHANGE = 64;

    final UserBuffer window;
    final Tile operands;
    final Tile initial;

    private final OffHeap memory;
    private final Findings findings;
    private final Reference reference;
    private final boolean fetches;
    private final int width;
    private final long elements;
    private final long[] initialValues;
    private final long[] operandValues;
    private int busyOrigins;
    private int origins;
    private long issued;
    private long delivered;
    private long completed;
    private long fetchedDigest;
    private long expectedDigest;
    private boolean anyAborted;

    SharedWords(OffHeap memory, Findings findings, Operation op, long seed) {
        this.memory = memory;
        this.findings = findings;
        reference = new Reference(op.elements().datatype(), op.elements().op());
        fetches = op.kind().fetches();
        width = op.unitBytes();
        elements = op.sizeBytes() / width;
        initialValues = new long[(int) Math.max(1, Math.min(PERIOD, elements))];
        operandValues = new long[initialValues.length];
        drawValues(new SplittableRandom(seed));
        initial = Tile.of(memory, initialValues, width);
        operands = Tile.of(memory, operandValues, width);
        window = new UserBuffer(memory, findings, op, Place.user(Role.TARGET)).holding(initial);
    }

    /** The first element is one that the op changes, so that doing nothing cannot pass. */
    private void drawValues(SplittableRandom random) {
        for (int i = 0; i < initialValues.length; i++) {
            int draws = i == 0 ? DRAWS_FOR_A_CHANGE : 1;
            do {
                initialValues[i] = reference.draw(random);
                operandValues[i] = reference.draw(random);
            } while (--draws > 0 && next(i, initialValues[i]) == initialValues[i]);
        }
    }

    /** The compare values are the initial ones. */
    private long next(int index, long value) {
        return reference.apply(value, operandValues[index], initialValues[index]);
    }

    void join() {
        origins++;
        busyOrigins++;
    }

    void issued(boolean lastOfItsOrigin) {
        issued++;
        busyOrigins -= lastOfItsOrigin ? 1 : 0;
    }

    void delivered() {
        if (++delivered == issued && busyOrigins == 0) {
            expectFinalValues("when marked as delivered");
        }
    }

    void complete() {
        if (++completed == issued && busyOrigins == 0 && delivered < issued) {
            expectFinalValues("when marked as complete");
        }
    }

    void fetched(UserBuffer result) {
        if (issued == 1 && busyOrigins == 0) {
            result.expect(initial, "when marked as complete");
        }
        for (long i = 0; i < elements && findings.checksBytes; i++) {
            fetchedDigest += digest((int) (i % PERIOD), result.region.load(i * width, width));
        }
    }

    long finish(boolean aborted) {
        anyAborted |= aborted;
        if (--origins > 0) {
            return 0;
        }
        long storedBytes = window.region.storedBytes();
        if (!anyAborted) {
            expectFinalValues("at the end");
            if (fetches && issued > 1 && fetchedDigest != expectedDigest) {
                findings.report("The fetched values are not those of " + issued + " operations done one at a time.");
            }
        }
        window.expectNothingOutsideBlocks();
        return storedBytes;
    }

    private void expectFinalValues(String when) {
        if (!findings.checksBytes) {
            return;
        }
        long[] values = initialValues.clone();
        expectedDigest = 0;
        for (int i = 0; i < values.length; i++) {
            long repeats = (elements - i + PERIOD - 1) / PERIOD;
            for (long done = 0; done < issued; done++) {
                expectedDigest += repeats * digest(i, values[i]);
                values[i] = next(i, values[i]);
            }
        }
        window.expect(Tile.of(memory, values, width), when);
    }

    /** Sums of these tell sets of values apart, in any order and in constant memory. The constants are SplitMix64's. */
    private static long digest(int index, long value) {
        long mixed = value + (index + 1) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
