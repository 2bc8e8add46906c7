package org.wireplan.executor.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.executor.memory.Tile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Place;

/** For puts, gets, sends and memsets: the destination must hold the pattern from the first delivery on. */
final class CopyInspector implements Inspector {
    private static final int MEMSET_TILE_WORDS = 512;

    private final Tile pattern;
    private final byte fillValue;
    private final @Nullable UserBuffer source;
    private final UserBuffer destination;
    private boolean anyDelivered;
    private boolean anySignalled;
    private boolean anyComplete;

    CopyInspector(OffHeap memory, Findings findings, Operation op, long seed) {
        fillValue = (byte) (seed | 0x80);
        if (op.kind() == OperationKind.MEMSET) {
            long[] words = new long[(int) Math.min(MEMSET_TILE_WORDS, op.sizeBytes() / Long.BYTES + 1)];
            Arrays.fill(words, (fillValue & 0xFFL) * 0x0101010101010101L);
            pattern = Tile.of(memory, words, Long.BYTES);
            source = null;
        } else {
            pattern = Tile.random(memory, op.sizeBytes(), seed);
            source = new UserBuffer(
                            memory, findings, op, Place.user(op.destination().other()))
                    .holding(pattern);
        }
        destination = new UserBuffer(memory, findings, op, Place.user(op.destination())).empty();
    }

    @Override
    public void equip(OperationRun run) {
        run.fillWith(fillValue);
        run.put(destination.region);
        if (source != null) {
            run.put(source.region);
        }
    }

    @Override
    public void reuseSource(long from, long to) {
        if (source != null) {
            source.reuse(from, to);
        }
    }

    @Override
    public void delivered() {
        if (!anyDelivered) {
            anyDelivered = true;
            destination.expect(pattern, "when marked as delivered");
        }
    }

    @Override
    public void signalled() {
        if (!anySignalled) {
            anySignalled = true;
            destination.expect(pattern, "when the flag could be seen, so it has overtaken its data");
        }
    }

    @Override
    public void complete(OperationRun run) {
        if (!anyComplete) {
            anyComplete = true;
            destination.expect(pattern, "when marked as complete");
        }
    }

    @Override
    public long finish(boolean aborted) {
        long storedBytes = destination.region.storedBytes();
        if (!aborted) {
            destination.expect(pattern, "at the end");
        }
        destination.expectNothingOutsideBlocks();
        return storedBytes;
    }
}
