package org.wireplan.executor.check;

import java.util.HashMap;
import java.util.Map;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;

/** Makes the inspectors of origins that run at once. */
public final class Inspectors {
    private final OffHeap memory;
    private final Findings findings;
    private final boolean sameWords;
    private final Map<Operation, SharedWords> words = new HashMap<>();

    /** With {@code sameWords}, all origins of one operation reduce into the same elements. */
    public Inspectors(OffHeap memory, Findings findings, boolean sameWords) {
        this.memory = memory;
        this.findings = findings;
        this.sameWords = sameWords;
    }

    /** The off-heap memory that a user's buffer takes, gaps and guards included. */
    public static long bytesNeeded(Layout layout, long sizeBytes) {
        return UserBuffer.bytesNeeded(layout, sizeBytes);
    }

    public Inspector next(Operation op, long seed) {
        if (!op.kind().reduces()) {
            return new CopyInspector(memory, findings, op, seed);
        }
        SharedWords target = sameWords
                ? words.computeIfAbsent(op, same -> new SharedWords(memory, findings, same, seed))
                : new SharedWords(memory, findings, op, seed);
        return new ReductionInspector(memory, findings, op, target);
    }
}
