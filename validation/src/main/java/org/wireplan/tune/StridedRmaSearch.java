package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.wireplan.policy.mpich.MpichKnobs;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/**
 * MPICH's density threshold. Its OFI netmod moves blocks of at least that size one by one, and packs smaller ones.
 */
final class StridedRmaSearch implements SearchSpace {
    static final String DENSITY = MpichKnobs.DENSITY.name();
    static final String PACKED = "packed";
    static final String BY_BLOCK = "block by block";

    /** Below this, one transfer for each block is so slow that timing it would use up the budget. */
    private static final long SMALLEST_BLOCK = 256;

    private static final Threshold THRESHOLD = new Threshold(DENSITY, "1073741824", "1", List.of(), List.of());

    static ProtocolRanges table(long density) {
        return ProtocolRanges.of(density <= 1 ? Map.of(0L, BY_BLOCK) : Map.of(0L, PACKED, density, BY_BLOCK));
    }

    @Override
    public String test(OperationKind op, boolean stream) {
        return stream ? op + "_bw" : op.toString();
    }

    @Override
    public List<Forcing> forcings(OperationKind op) {
        return List.of(
                new Forcing(Settings.of(DENSITY, THRESHOLD.never()), PACKED),
                new Forcing(Settings.of(DENSITY, THRESHOLD.always()), BY_BLOCK));
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(THRESHOLD);
    }

    @Override
    public boolean mayRecommendForcing() {
        return false;
    }

    @Override
    public Optional<ProtocolRanges> tableByRule(Settings settings) {
        // A saved file need not state the default. A live run asks the library.
        String value = settings.isDefault() ? MpichKnobs.DENSITY.defaultValue() : settings.get(DENSITY);
        return value.matches("\\d{1,18}") ? Optional.of(table(Long.parseLong(value))) : Optional.empty();
    }

    @Override
    public SortedSet<Shape> searchShapes(long largest) {
        return shapes("256K", "256", "1K", "2K", "4K", "8K", "16K", "32K", "64K");
    }

    @Override
    public SortedSet<Shape> freshShapes() {
        return shapes("384K", "384", "768", "1536", "3K", "6K", "12K", "24K", "48K");
    }

    @Override
    public boolean counts(Shape shape) {
        return shape.striding() != Shape.Striding.CONTIGUOUS
                && shape.blockBytes() >= SMALLEST_BLOCK
                && shape.work() >= 2;
    }

    @Override
    public long largestSize() {
        return 64 << 10;
    }

    private static SortedSet<Shape> shapes(String total, String... blocks) {
        SortedSet<Shape> shapes = new TreeSet<>();
        for (Shape.Striding layout : List.of(Shape.Striding.ORIGIN, Shape.Striding.TARGET, Shape.Striding.BOTH)) {
            for (String block : blocks) {
                shapes.add(new Shape(Sizes.parse(total), Sizes.parse(block), layout));
            }
        }
        return shapes;
    }
}
