package org.wireplan.cost;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.wireplan.cost.linear.Breakdown;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Role;

/** What a schedule costs at one size, and how that goes on for the sizes just above it. */
public final class Price {
    /** How a price was found. */
    public enum Method {
        /** By formulas, which share nothing with the executor. */
        ANALYTIC,
        /** With a simulation, of a short stream or of many ranks. That follows the executor's method, so their agreement says less. */
        SIMULATED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** More bytes can take a little less, where steps give way to a slope or fragments fall into a better order. */
    private static final double MOST_FALL = 0.02;

    private final Path time;
    private final Line originCpu;
    private final Line targetCpu;
    private final int batch;
    private final long sizeBytes;
    private final long holdsUpToBytes;
    private final long bandsEndAtBytes;
    private final Method method;
    private final boolean isBound;
    private final double correction;

    Price(Path time, Line originCpu, Line targetCpu, ValidRange range, int batch, Method method, boolean isBound) {
        this.time = time;
        this.originCpu = originCpu;
        this.targetCpu = targetCpu;
        this.batch = batch;
        this.sizeBytes = range.sizeBytes() / batch;
        // A batch's lines are in its total size at blocks of this size, so they say nothing of other sizes.
        this.holdsUpToBytes = batch == 1 ? range.holdsUpToBytes() : sizeBytes;
        this.bandsEndAtBytes = batch == 1 ? range.bandsEndAtBytes() : sizeBytes;
        this.method = method;
        this.isBound = isBound;
        this.correction = 1;
    }

    private Price(Price model, double factor) {
        time = model.time.times(factor);
        originCpu = model.originCpu;
        targetCpu = model.targetCpu;
        batch = model.batch;
        sizeBytes = model.sizeBytes;
        holdsUpToBytes = model.holdsUpToBytes;
        bandsEndAtBytes = model.bandsEndAtBytes;
        method = model.method;
        isBound = model.isBound;
        correction = model.correction * factor;
    }

    /** The same with each part of its time multiplied, as measurements say. */
    public Price correctedBy(double factor) {
        return factor == 1 ? this : new Price(this, factor);
    }

    /** A bound for the same schedule from one origin, beyond this piece. Empty where the machine's values change. */
    public Optional<Price> floorFrom(long laterBytes) {
        ValidRange range = new ValidRange(laterBytes);
        if (!range.sizeAtMost(bandsEndAtBytes)) {
            return Optional.empty();
        }
        Path least = Path.of(CostKind.QUEUEING, (1 - MOST_FALL) * timeNanosAt(holdsUpToBytes));
        return Optional.of(new Price(least, Line.ZERO, Line.ZERO, range, 1, method, true));
    }

    /** The factor by which measurements have changed the model's time; 1 for none. */
    public double correction() {
        return correction;
    }

    public Method method() {
        return method;
    }

    /** Whether the time could still be more, as after {@link CostModel#bound} or {@link #floorFrom}. */
    public boolean isBound() {
        return isBound;
    }

    /** The time that the operation's goal counts. */
    public double timeNanos() {
        return timeNanosAt(sizeBytes);
    }

    /** The critical path, which adds up to {@link #timeNanos}. */
    public List<Term> breakdown() {
        return Breakdown.of(time).timesAt(sizeBytes * batch).entrySet().stream()
                .map(each -> new Term(each.getKey().label(), each.getValue()))
                .toList();
    }

    /** The largest term, unless the operation takes no time. */
    public Optional<Term> mostly() {
        return breakdown().stream().max(Comparator.comparingDouble(Term::timeNanos));
    }

    /** How long this rank's CPU works for one operation, on the critical path or beside it. */
    public double cpuNanos(Role role) {
        return (role == Role.ORIGIN ? originCpu : targetCpu).at(sizeBytes * batch);
    }

    /** The times are straight lines from the size that was priced up to this one. */
    public long holdsUpToBytes() {
        return holdsUpToBytes;
    }

    /** The time at another size within {@link #holdsUpToBytes}. */
    public double timeNanosAt(long otherSizeBytes) {
        return time.at(otherSizeBytes * batch);
    }

    /** Both CPUs' time at a size within {@link #holdsUpToBytes}. */
    public double cpuNanosAt(long otherSizeBytes) {
        return originCpu.at(otherSizeBytes * batch) + targetCpu.at(otherSizeBytes * batch);
    }

    @Override
    public String toString() {
        return timeNanos() + " ns " + breakdown();
    }
}
