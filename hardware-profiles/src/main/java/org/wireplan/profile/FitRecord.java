package org.wireplan.profile;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How well a calibrated profile matches the measurements that it was fitted to, and what those covered. Errors are
 * fractions of the measured time.
 *
 * @param doubts reasons not to rely on the profile
 * @param library the one whose rules the fit followed, or empty
 * @param settings the library's variables in the run that the others were compared with
 */
public record FitRecord(
        double medianError,
        double worstError,
        List<String> doubts,
        String library,
        SortedMap<String, String> settings,
        List<Covered> covered,
        List<Timed> collectives) {
    /** No two runs on one machine agree better than this, as a logarithm. */
    private static final double LEAST_SPREAD = 0.08;

    /** What each doubling beyond the measured sizes adds to it: caches and segment limits bend every trend. */
    private static final double SPREAD_PER_OCTAVE = 0.2;

    /**
     * Sizes at which one protocol was measured.
     *
     * @param error nine in ten of them are predicted at least this well
     */
    public record Covered(
            OperationKind op,
            Goal goal,
            Memory memory,
            Peer peer,
            String protocol,
            long fromBytes,
            long toBytes,
            double error) {
        /** How many doublings a size lies outside the range. */
        public double octavesTo(long sizeBytes) {
            double size = (double) Math.max(1, sizeBytes);
            return Math.log(Math.max(1, Math.max((double) fromBytes / size, size / (double) toBytes))) / Math.log(2);
        }

        /** The factor by which the real time at a size may differ from the prediction, either way. */
        public double spreadAt(long sizeBytes) {
            return Math.exp(Math.max(LEAST_SPREAD, Math.log1p(error)) + SPREAD_PER_OCTAVE * octavesTo(sizeBytes));
        }
    }

    /**
     * One measured collective.
     *
     * @param algorithm the one that ran, by its library's name for it
     * @param ratio the measured time over the model's
     */
    public record Timed(
            OperationKind op,
            String library,
            String algorithm,
            long segmentBytes,
            int ranks,
            int ranksPerNode,
            Memory memory,
            long sizeBytes,
            double ratio) {}

    /** Of a profile that was fitted to nothing. */
    public static final FitRecord NONE = new FitRecord(0, 0, List.of(), "", new TreeMap<>(), List.of(), List.of());

    public FitRecord {
        collectives = List.copyOf(collectives);
        doubts = List.copyOf(doubts);
        settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
        covered = List.copyOf(covered);
    }

    public FitRecord with(List<Timed> timed) {
        return new FitRecord(medianError, worstError, doubts, library, settings, covered, timed);
    }

    /** The ranges that were measured for one kind of operation, by any protocol. */
    public List<Covered> of(OperationKind op, Goal goal, Memory memory, Peer peer) {
        return covered.stream()
                .filter(each -> each.op == op && each.goal == goal && each.memory == memory && each.peer == peer)
                .toList();
    }
}
