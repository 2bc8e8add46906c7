package org.wireplan.plan;

import java.util.List;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Family;

/** Which protocol is chosen over each range of sizes, or of block sizes. The ranges are in order and leave no gap. */
public final class Table {
    /** The protocol of a range in which there is none. */
    public static final String NONE = "none";

    /**
     * The sizes from {@code fromBytes} to {@code toBytes}, both included.
     *
     * @param toBytes {@link Long#MAX_VALUE} if the range goes on to the largest size that can be planned
     * @param family empty if no protocol can be used
     * @param worstRegret the most that the choice loses against the fastest candidate anywhere in the range
     * @param close the sizes around {@code fromBytes} over which this protocol and the one before are within 5%
     * @param needsTarget the protocol stalls while the target computes
     */
    public record Range(
            long fromBytes,
            long toBytes,
            String protocol,
            Optional<Family> family,
            double worstRegret,
            Optional<Span> close,
            boolean needsTarget) {}

    /** Both ends included; {@link Long#MAX_VALUE} for no end. */
    public record Span(long fromBytes, long toBytes) {}

    private final List<Range> ranges;
    private final long[] ends;

    Table(List<Range> ranges) {
        this.ranges = List.copyOf(ranges);
        this.ends = ranges.stream().mapToLong(Range::toBytes).toArray();
        ends[ends.length - 1] = Long.MAX_VALUE;
    }

    public List<Range> ranges() {
        return ranges;
    }

    /** The index of the range that holds a size, or of the nearest. It allocates nothing, for use on every call. */
    public int indexOf(long bytes) {
        long[] limits = ends;
        int index = 0;
        while (bytes > limits[index]) {
            index++;
        }
        return index;
    }

    public Range at(long bytes) {
        return ranges.get(indexOf(bytes));
    }

    /** For a table over sizes: the operation at the first size of each range. */
    public List<Operation> firstOfEachRange(Operation op) {
        long unit = op.unitBytes();
        return ranges.stream()
                .map(range -> op.withSize((range.fromBytes() + unit - 1) / unit * unit))
                .toList();
    }

    @Override
    public String toString() {
        return ranges.toString();
    }
}
