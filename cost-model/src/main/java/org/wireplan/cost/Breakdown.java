package org.wireplan.cost;

import java.util.ArrayList;
import java.util.List;

/** A path's time by kind of work, in the order in which each first occurs. */
@SuppressWarnings("EnumOrdinal") // The arrays live for one call.
final class Breakdown {
    private static final int KINDS = Work.values().length;

    private final List<Work> order = new ArrayList<>();
    private final boolean[] seen = new boolean[KINDS];
    private final double[] fixed = new double[KINDS];
    private final double[] perByte = new double[KINDS];

    private Breakdown() {}

    static Breakdown of(Path path) {
        Breakdown breakdown = new Breakdown();
        path.addTo(breakdown, Line.ONE);
        return breakdown;
    }

    /** The work that a path has over an earlier one that grows with the size just as it does. */
    static Path gain(Path earlier, Path later) {
        Breakdown difference = of(later);
        earlier.addTo(difference, Line.of(-1));
        double gained = 0;
        for (Work kind : difference.order) {
            gained += Math.max(0, difference.timeOf(kind).fixed());
        }
        Path more = Path.ZERO;
        for (Work kind : difference.order) {
            // Where the longer path has swapped one kind of work for another, only the net gain counts.
            double nanos = difference.timeOf(kind).fixed();
            more = nanos > 0 ? more.plus(Path.of(kind, nanos * (later.fixed() - earlier.fixed()) / gained)) : more;
        }
        return more;
    }

    void add(Work kind, Line each, Line times) {
        if (each.isZero()) {
            return;
        }
        Line time = each.times(times);
        int index = kind.ordinal();
        if (!seen[index]) {
            seen[index] = true;
            order.add(kind);
        }
        fixed[index] += time.fixed();
        perByte[index] += time.perByte();
    }

    List<Term> terms(long sizeBytes) {
        List<Term> terms = new ArrayList<>();
        for (Work kind : order) {
            double nanos = timeOf(kind).at(sizeBytes);
            if (nanos != 0) {
                terms.add(new Term(kind.label(), nanos));
            }
        }
        return List.copyOf(terms);
    }

    /** The same time with one link for each kind. */
    Path asPath() {
        Path path = Path.ZERO;
        for (Work kind : order) {
            path = path.plus(kind, timeOf(kind));
        }
        return path;
    }

    private Line timeOf(Work kind) {
        return new Line(fixed[kind.ordinal()], perByte[kind.ordinal()]);
    }
}
