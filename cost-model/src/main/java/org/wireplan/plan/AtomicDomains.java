package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;

/** Keeps atomics of every size to one atomicity domain, since a runtime that switched by size would lose updates. */
public final class AtomicDomains {
    /** What is to be said of a library's table that uses both. */
    public static final String MIXED =
            "The library switches between the NIC's atomics and a CPU's. They are not atomic with each other, so it must first wait for all that is under way.";

    private static final long LARGEST_BYTES = 16 << 20;

    /** {@code misses} counts the operations that it cannot carry, and those on which it sets a pin aside. */
    private record Score(AtomicDomain domain, int misses, double logNanos) {}

    private AtomicDomains() {}

    /**
     * The domain that can carry the most of these atomics, and then has the least geometric mean time, over sizes up to
     * 16 MiB where they are free. Empty if there are none, if the machine has only one domain, or if a library chooses.
     */
    public static Optional<AtomicDomain> choose(Planner planner, List<Operation> shapes) {
        List<Operation> atomics =
                shapes.stream().filter(op -> op.kind().reduces()).toList();
        if (atomics.isEmpty()
                || planner.policy().isPresent()
                || !planner.machine().nic().isOwnAtomicDomain()) {
            return Optional.empty();
        }
        return Optional.ofNullable(atomics.get(0).elements().window().domain())
                .or(() -> Stream.of(AtomicDomain.values())
                        .map(domain -> score(planner, atomics, domain))
                        .min(Comparator.comparingInt(Score::misses).thenComparingDouble(Score::logNanos))
                        .map(Score::domain));
    }

    /** The operation, kept to the domain that is chosen for it alone. */
    public static Operation keptToOne(Planner planner, Operation shape) {
        return choose(planner, List.of(shape)).map(shape::withAtomicDomain).orElse(shape);
    }

    /** Whether the planner's choices for these operations lie in both domains. */
    public static boolean areMixed(Planner planner, List<Operation> operations) {
        return operations.stream()
                        .filter(op -> op.kind().reduces())
                        .flatMap(op ->
                                planner
                                        .best(op)
                                        .flatMap(best -> best.schedule().atomicDomain(op, planner.machine()))
                                        .stream())
                        .distinct()
                        .count()
                > 1;
    }

    private static Score score(Planner planner, List<Operation> atomics, AtomicDomain domain) {
        int misses = 0;
        double logNanos = 0;
        for (Operation shape : atomics) {
            List<Operation> sized = sizes(shape.withAtomicDomain(domain));
            for (Operation op : sized) {
                Optional<Candidate> best = planner.best(op);
                boolean unpinned = !planner.machine().thresholds().isEmpty()
                        && planner.plan(op).chosenBy() != Plan.ChosenBy.PIN;
                misses += (best.isEmpty() ? 1 : 0) + (unpinned ? 1 : 0);
                logNanos += best.map(each -> Math.log1p(each.timeNanos())).orElse(0.0) / sized.size();
            }
        }
        return new Score(domain, misses, logNanos);
    }

    private static List<Operation> sizes(Operation shape) {
        if (shape.fixedSizeBytes().isPresent()) {
            return List.of(shape.withSize(shape.fixedSizeBytes().getAsLong()));
        }
        List<Operation> sized = new ArrayList<>();
        for (long size = shape.unitBytes(); size <= Math.min(LARGEST_BYTES, Tables.largest(shape)); size *= 2) {
            sized.add(shape.withSize(size));
        }
        return sized;
    }
}
