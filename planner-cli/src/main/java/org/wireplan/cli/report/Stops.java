package org.wireplan.cli.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.wireplan.explain.Question;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;

/**
 * The sizes at which the page's slider stops for an operation.
 *
 * @param questions at each size where the page says what the time depends on. All machines and pairs of them share it
 */
record Stops(Operation op, List<Long> sizes, Map<Long, Question> questions) {
    /** A collective is slow to price on a hundred machines, so it has a question at its own size alone. */
    static Stops of(Planner planner, Operation op) {
        List<Long> sizes = List.copyOf(SizeGrid.stops(op));
        return new Stops(
                op,
                sizes,
                sizes.stream()
                        .filter(size -> !op.kind().isCollective() || size == op.sizeBytes())
                        .collect(Collectors.toMap(size -> size, size -> Question.of(planner, op.withSize(size)))));
    }

    Optional<Question> question(long size) {
        return Optional.ofNullable(questions.get(size));
    }
}
