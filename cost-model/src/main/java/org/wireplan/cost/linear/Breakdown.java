package org.wireplan.cost.linear;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A path's time by kind of work, in the order in which each first occurs. */
@SuppressWarnings("EnumOrdinal") // The arrays live for one call.
public final class Breakdown {
    private static final int KINDS = CostKind.values().length;

    /** Work that is added and taken away again leaves no more than this share of the total. */
    private static final double ROUNDING = 1e-13;

    private final List<CostKind> order = new ArrayList<>();
    private final boolean[] seen = new boolean[KINDS];
    private final double[] fixed = new double[KINDS];
    private final double[] perByte = new double[KINDS];

    private Breakdown() {}

    public static Breakdown of(Path path) {
        Breakdown breakdown = new Breakdown();
        path.addTo(breakdown, Line.ONE);
        return breakdown;
    }

    /**
     * Adds the time between two moments. Their paths may differ, so that the later has more of one kind of work and less
     * of another. The kinds that it has more of then share the net gain, as they stand at this size.
     */
    void addBetween(Path earlier, Path later, long sizeBytes, Line times) {
        Breakdown difference = of(later);
        earlier.addTo(difference, Line.of(-1));
        Map<CostKind, Double> gains = difference.timesAt(sizeBytes);
        gains.values().removeIf(nanos -> nanos < 0);
        double gained = gains.values().stream().mapToDouble(Double::doubleValue).sum();
        Line net = later.line().minus(earlier.line());
        gains.forEach((kind, nanos) -> add(kind, net.times(nanos / gained), times));
        if (gains.isEmpty()) {
            add(CostKind.QUEUEING, net, times);
        }
    }

    public void add(CostKind kind, Line each, Line times) {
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

    /** The kinds that take time at this size. */
    public Map<CostKind, Double> timesAt(long sizeBytes) {
        Map<CostKind, Double> times = new LinkedHashMap<>();
        order.forEach(kind -> times.put(kind, timeOf(kind).at(sizeBytes)));
        double dust = ROUNDING * times.values().stream().mapToDouble(Math::abs).sum();
        times.values().removeIf(nanos -> Math.abs(nanos) <= dust);
        return times;
    }

    /** The same time with one link for each kind. */
    Path asPath() {
        Path path = Path.ZERO;
        for (CostKind kind : order) {
            path = path.plus(kind, timeOf(kind));
        }
        return path;
    }

    private Line timeOf(CostKind kind) {
        return new Line(fixed[kind.ordinal()], perByte[kind.ordinal()]);
    }
}
