package org.wireplan.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.units.Bisection;

/** The order of candidates: by time, then by CPU time, then those that send inline, then by name. */
final class Ranking {
    /** Times this close differ by rounding alone. */
    private static final double SAME = 1e-12;

    private Ranking() {}

    /** Whether {@code a} comes before {@code b} at a size up to which both prices hold. */
    static boolean beats(Candidate a, Candidate b, long sizeBytes) {
        int order = compare(a.price().timeNanosAt(sizeBytes), b.price().timeNanosAt(sizeBytes));
        if (order == 0) {
            order = compare(a.price().cpuNanosAt(sizeBytes), b.price().cpuNanosAt(sizeBytes));
        }
        if (order == 0) {
            order = Boolean.compare(isInline(b), isInline(a));
        }
        return order == 0 ? a.protocol().compareTo(b.protocol()) < 0 : order < 0;
    }

    static @Nullable Candidate leader(List<Candidate> candidates, long sizeBytes) {
        Candidate leader = null;
        for (Candidate candidate : candidates) {
            leader = leader == null || beats(candidate, leader, sizeBytes) ? candidate : leader;
        }
        return leader;
    }

    /** Adds a candidate to a ranked list. Closeness is not transitive, so this is no job for a library's sort. */
    static void insert(List<Candidate> ranked, Candidate candidate, long sizeBytes) {
        int index = 0;
        while (index < ranked.size() && !beats(candidate, ranked.get(index), sizeBytes)) {
            index++;
        }
        ranked.add(index, candidate);
    }

    /** The last size from {@code from} to {@code to} at which {@code leader} is still ahead of {@code rival}. */
    static long leadsUntil(Candidate leader, Candidate rival, long from, long to) {
        if (!beats(rival, leader, to)) {
            return to;
        }
        return Bisection.last(from, to, size -> !beats(rival, leader, size));
    }

    static double regret(double nanos, double fastestNanos) {
        // Nothing takes less than a picosecond, so that much stands for no time at all.
        return nanos <= fastestNanos ? 0 : nanos / Math.max(fastestNanos, 1e-3) - 1;
    }

    static boolean isInline(Candidate candidate) {
        return candidate.schedule().flow().firstStep().action() instanceof Action.Copy copy
                && copy.to().buffer() == Place.Buffer.DESCRIPTOR;
    }

    private static int compare(double a, double b) {
        return Math.abs(a - b) <= SAME * Math.max(a, b) + 1e-9 ? 0 : Double.compare(a, b);
    }
}
