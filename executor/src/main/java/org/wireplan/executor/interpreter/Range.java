package org.wireplan.executor.interpreter;

import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;

/** The positions from {@code from} up to {@code to}, of the payload or of its layout's description. */
record Range(long from, long to, boolean ofDescription) {
    /** The range that the body of a part or a description works on. */
    Range narrowedBy(Flow flow) {
        if (flow instanceof Part part) {
            long length = to - from;
            return new Range(
                    from + Math.min(part.fromByte(), length), from + Math.min(part.toByte(), length), ofDescription);
        }
        return flow instanceof Description description ? new Range(0, description.bytes(), true) : this;
    }

    /** Where the fragment that starts at a position ends. */
    long fragmentEnd(long start, Cut cut, Operation op) {
        long end = Math.min(to, start + cut.maxBytes());
        if (ofDescription || start == to) {
            return end;
        }
        end = Math.min(end, afterBlocks(op.origin().layout(), start, cut.originBlocks()));
        return Math.min(end, afterBlocks(op.target().layout(), start, cut.targetBlocks()));
    }

    long fragments(Cut cut, Operation op) {
        long count = 0;
        long position = from;
        do {
            position = fragmentEnd(position, cut, op);
            count++;
        } while (position < to);
        return count;
    }

    private static long afterBlocks(Layout layout, long start, long blocks) {
        return blocks == Cut.ANY ? Long.MAX_VALUE : layout.blockStart(layout.blockAt(start) + blocks);
    }
}
