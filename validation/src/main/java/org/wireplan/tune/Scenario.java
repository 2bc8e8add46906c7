package org.wireplan.tune;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** One operation of one library, and which of its times counts. */
public record Scenario(Library library, OperationKind op, Goal goal) {
    public Scenario {
        List<OperationKind> operations = SearchSpace.of(library).operations();
        if (!operations.contains(op)) {
            throw new InputException(library.name() + " cannot be tuned for " + op + ". Expected one of: "
                    + String.join(", ", operations.stream().map(String::valueOf).toList()) + ".");
        }
        if (goal != Goal.LATENCY && goal != Goal.THROUGHPUT) {
            throw new InputException("The benchmarks cannot time the goal " + goal + ". Use latency or throughput.");
        }
    }

    /** The latency of the library's usual operation: a send for UCX, a strided put for MPICH. */
    public static Scenario of(Library library) {
        return new Scenario(library, SearchSpace.of(library).operations().get(0), Goal.LATENCY);
    }

    static Optional<Scenario> ofTest(String test) {
        return SearchSpace.ALL.keySet().stream()
                .flatMap(library -> SearchSpace.of(library).operations().stream()
                        .flatMap(op ->
                                Stream.of(Goal.LATENCY, Goal.THROUGHPUT).map(goal -> new Scenario(library, op, goal))))
                .filter(scenario -> scenario.test().equalsIgnoreCase(test))
                .findFirst();
    }

    /** Its name in a file of measurements. */
    String test() {
        return SearchSpace.of(library).test(op, isStream());
    }

    SearchSpace space() {
        return SearchSpace.of(library);
    }

    boolean isStream() {
        return goal == Goal.THROUGHPUT;
    }

    Scenario otherGoal() {
        return new Scenario(library, op, isStream() ? Goal.LATENCY : Goal.THROUGHPUT);
    }

    @Override
    public String toString() {
        return op + " " + goal;
    }
}
