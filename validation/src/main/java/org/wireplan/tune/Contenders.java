package org.wireplan.tune;

import java.util.List;
import java.util.stream.LongStream;
import org.wireplan.audit.RuleSafety;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Policy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;

/** The few algorithms that the model cannot tell from its fastest, by size. */
final class Contenders {
    private static final int MOST = 3;
    private static final long MOST_VECTOR_BYTES = 4 << 20;
    private static final long MOST_TOTAL_BYTES = 64 << 20;

    /** Sizes for which one rule is sought. It must win at both ends, of which {@code last} may lie just beyond. */
    record Stretch(long first, long last, long toBytes, List<Variant> variants) {}

    private final CollectiveRequest request;
    private final Operation shape;
    private final Planner planner;

    Contenders(CollectiveRequest request, int ranks, int ranksPerNode, Settings inherited) {
        this.request = request;
        this.shape = Operation.of(request.kind(), 0).withRanks(ranks, ranksPerNode);
        HardwareProfile machine = request.machine()
                .orElseGet(() ->
                        Profiles.load(ranksPerNode >= ranks ? "shm" : "ib-edr").profile());
        this.planner = Planner.on(machine).with(request.library().policy().under(inherited.variables()));
    }

    Operation shape() {
        return shape;
    }

    String profile() {
        return planner.machine().name();
    }

    List<Stretch> stretches() {
        if (!request.sizes().isEmpty()) {
            return request.sizes().parallelStream()
                    .map(size -> new Stretch(size, size, size + shape.unitBytes() - 1, at(size)))
                    .toList();
        }
        long most = Math.min(MOST_VECTOR_BYTES, MOST_TOTAL_BYTES / shape.blocksInAVector());
        return LongStream.iterate(8, size -> 2 * size <= most, size -> 2 * size).boxed().toList().parallelStream()
                .map(size -> new Stretch(size, 2 * size, 2 * size - 1, at(size)))
                .toList();
    }

    /** The name of the library's own choice, as far as the model knows it. */
    String standard(long size) {
        return planner.policy()
                .flatMap(Policy::collectives)
                .orElseThrow()
                .decide(shape.withSize(size))
                .variant()
                .algorithm()
                .name();
    }

    private List<Variant> at(long size) {
        Operation op = shape.withSize(size);
        Planner allowed = request.allowUnsafe() || op.kind().sums() ? planner : planner.withSegment(0);
        List<Candidate> ranked = allowed.plan(op).candidates().stream()
                .filter(each -> {
                    Variant variant = each.variant().orElseThrow();
                    return RuleSafety.runsAsNamed(variant, op)
                            && (request.allowUnsafe()
                                    || RuleSafety.condition(request.library(), op.kind(), variant)
                                            .isEmpty());
                })
                .toList();
        return ranked.stream()
                .filter(each -> each.timeNanos()
                        <= ranked.get(0).timeNanos() * planner.corrections(op).margin(each, ranked.get(0)))
                .map(each -> each.variant().orElseThrow())
                .filter(variant -> variant.segmentBytes() > 0
                        || !variant.algorithm().name().equals(standard(size)))
                .limit(MOST)
                .toList();
    }
}
