package org.wireplan.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.wireplan.cli.output.Fields;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.plan.Planner;
import org.wireplan.profile.OperationKind;
import org.wireplan.words.Words;

/** The winner for each message size and block size, with the origin, the target or both strided. */
final class MapData {
    private static final long SMALLEST_BLOCK_BYTES = 8;
    private static final long LARGEST_BLOCK_BYTES = 64L << 10;
    private static final long SMALLEST_BYTES = 64;
    private static final long LARGEST_BYTES = 16L << 20;

    private MapData() {}

    static List<Fields> of(Planner planner, Operation op) {
        // A memset has no buffer at the origin.
        List<List<Role>> strided = op.kind() == OperationKind.MEMSET
                ? List.of(List.of(Role.TARGET))
                : List.of(List.of(Role.ORIGIN), List.of(Role.TARGET), List.of(Role.ORIGIN, Role.TARGET));
        return strided.stream().map(ends -> map(planner, op, ends)).toList();
    }

    /** For a collective: the winner for each size and count of ranks, up to its own. */
    static List<List<Object>> overRanks(Planner planner, Operation op) {
        return CollectiveTables.map(planner, op, Math.max(2, op.conditions().ranks()), OptionalLong.empty()).stream()
                .map(plan -> List.<Object>of(
                        plan.operation().sizeBytes(),
                        plan.operation().conditions().ranks(),
                        plan.best().map(Candidate::protocol),
                        plan.best().map(best -> Math.round(best.timeNanos()))))
                .toList();
    }

    private static Fields map(Planner planner, Operation op, List<Role> ends) {
        List<List<Object>> cells = new ArrayList<>();
        for (long block = SMALLEST_BLOCK_BYTES; block <= LARGEST_BLOCK_BYTES; block *= 2) {
            Layout layout = Layout.strided(block, 2 * block);
            Operation shaped = op.withOriginLayout(ends.contains(Role.ORIGIN) ? layout : Layout.contiguous())
                    .withTargetLayout(ends.contains(Role.TARGET) ? layout : Layout.contiguous());
            for (long size = Math.max(SMALLEST_BYTES, 2 * block); size <= LARGEST_BYTES; size *= 2) {
                Optional<Candidate> best = planner.best(shaped.withSize(size));
                cells.add(List.of(
                        size,
                        block,
                        best.map(Candidate::protocol),
                        best.map(Candidate::family),
                        best.map(each -> Math.round(each.timeNanos()))));
            }
        }
        return new Fields().put("ends", ends.stream().map(Words::of).toList()).put("cells", cells);
    }
}
