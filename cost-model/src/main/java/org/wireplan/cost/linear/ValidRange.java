package org.wireplan.cost.linear;

import org.wireplan.profile.BySize;

/** Takes every decision that depends on the size, and keeps the largest size up to which all of them stand. */
public final class ValidRange {
    /** A staircase is followed for this many steps. Beyond them a step is too small to matter, and it is a slope. */
    public static final int STEPS = 32;

    /** A simulation runs at 8 or 32 sizes in each doubling, so that a table has a bounded number of pieces. */
    private static final int GRID_BITS = 3;

    private static final int FINE_GRID_BITS = 5;

    /** Slopes closer than this differ by rounding alone. */
    private static final double PARALLEL = 1e-13;

    private static final double SLACK = 1e-6;

    private final long sizeBytes;
    private long holdsUpToBytes = Long.MAX_VALUE;
    private long bandsEndAtBytes = Long.MAX_VALUE;

    public ValidRange(long sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    public long sizeBytes() {
        return sizeBytes;
    }

    public long holdsUpToBytes() {
        return holdsUpToBytes;
    }

    /** Up to here the machine's values that were read stay as they are, whatever else changes. */
    public long bandsEndAtBytes() {
        return bandsEndAtBytes;
    }

    public boolean sizeAtMost(long bytes) {
        if (sizeBytes > bytes) {
            return false;
        }
        holdsUpToBytes = Math.min(holdsUpToBytes, bytes);
        return true;
    }

    /** The size at which a simulation stands for this one: the middle of the grid's cell that holds it. */
    public long gridSize(boolean fine) {
        long cell = cellBytes(fine ? FINE_GRID_BITS : GRID_BITS);
        keepTo(cell);
        return middleOf(cell);
    }

    /** Ends the range within the size's cell, and returns the cell's last size. */
    public long keepToGrid() {
        return keepTo(cellBytes(GRID_BITS));
    }

    private long keepTo(long cell) {
        long last = Math.max(0, Math.min(middleOf(cell) + (cell - 1) / 2, 2 * Long.highestOneBit(sizeBytes) - 1));
        sizeAtMost(last);
        return last;
    }

    private long middleOf(long cell) {
        return (sizeBytes + cell / 2) / cell * cell;
    }

    private long cellBytes(int bits) {
        return Math.max(1, Long.highestOneBit(sizeBytes) >> bits);
    }

    public double valueOf(BySize value) {
        BySize.Band band = value.band(sizeBytes);
        holdsUpToBytes = Math.min(holdsUpToBytes, band.upToBytes());
        bandsEndAtBytes = Math.min(bandsEndAtBytes, band.upToBytes());
        return band.value();
    }

    public Line max(Line a, Line b) {
        return leads(a.fixed() - b.fixed(), a.perByte(), b.perByte()) ? a : b;
    }

    public Line min(Line a, Line b) {
        return leads(a.fixed() - b.fixed(), a.perByte(), b.perByte()) ? b : a;
    }

    public Path later(Path a, Path b) {
        return leads(a.fixed() - b.fixed(), a.perByte(), b.perByte()) ? a : b;
    }

    /** Negative if {@code a} is the earlier, and 0 if rounding alone could tell them apart. */
    public int compare(Path a, Path b) {
        if (!areParallel(a, b)) {
            leads(a.fixed() - b.fixed(), a.perByte(), b.perByte());
        }
        return compareHere(a, b);
    }

    /** The same at this size alone. The caller must {@link #compare} those pairs whose order has an effect. */
    public int compareHere(Path a, Path b) {
        double lead = a.fixed() - b.fixed();
        if (areParallel(a, b)) {
            return Math.abs(lead) <= SLACK ? 0 : lead < 0 ? -1 : 1;
        }
        return leadsHere(lead, a.perByte() - b.perByte()) ? 1 : -1;
    }

    /** How many whole {@code step}s hold {@code amount}, which does not fall with the size; at least one. */
    public Line stepsFor(Line amount, double step) {
        return stepsFor(amount, step, Double.POSITIVE_INFINITY);
    }

    /** The same, counted up to {@code most}. */
    public Line stepsFor(Line amount, double step, double most) {
        double steps = Math.min(most, Math.max(1, Math.ceil((amount.at(sizeBytes) - SLACK) / step)));
        if (!amount.isConstant() && steps < most) {
            until((steps * step + SLACK - amount.fixed()) / amount.perByte());
        }
        return Line.of(steps);
    }

    /** Whether the first of two lines is the higher, given how far it is ahead at size zero. */
    public boolean leads(double fixedLead, double firstSlope, double secondSlope) {
        double slopeLead = firstSlope - secondSlope;
        if (slopeLead == 0) {
            return fixedLead >= 0;
        }
        boolean first = leadsHere(fixedLead, slopeLead);
        if (first == (slopeLead < 0) && Math.abs(slopeLead) > PARALLEL * firstSlope) {
            until(-fixedLead / slopeLead);
        }
        return first;
    }

    private boolean leadsHere(double fixedLead, double slopeLead) {
        double lead = fixedLead + slopeLead * (double) sizeBytes;
        return Math.abs(lead) <= SLACK ? slopeLead > 0 : lead > 0;
    }

    private static boolean areParallel(Path a, Path b) {
        return Math.abs(a.perByte() - b.perByte()) <= PARALLEL * a.perByte();
    }

    private void until(double bytes) {
        holdsUpToBytes = Math.min(holdsUpToBytes, Math.max(sizeBytes, (long) bytes));
    }
}
