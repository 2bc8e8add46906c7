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
        List<OperationKind> operations = SearchSpace.operations(library);
        if (!operations.contains(op)) {
            throw new InputException(library.name() + " cannot be tuned for " + op + ". Expected one of: "
                    + String.join(", ", operations.stream().map(String::valueOf).toList()) + ".");
        }
        if (goal != Goal.LATENCY && goal != Goal.THROUGHPUT) {
            throw new InputException("The benchmarks cannot time the goal " + goal + ". Use latency or throughput.");
        }
    }

    /** The latency of the library's usual operation: a send for UCX and Open MPI, a strided put for MPICH. */
    public static Scenario of(Library library) {
        return new Scenario(library, SearchSpace.operations(library).get(0), Goal.LATENCY);
    }

    static Optional<Scenario> ofTest(String test) {
        return SearchSpace.OPERATIONS.keySet().stream()
                .flatMap(library -> SearchSpace.operations(library).stream()
                        .flatMap(op ->
                                Stream.of(Goal.LATENCY, Goal.THROUGHPUT).map(goal -> new Scenario(library, op, goal))))
                .filter(scenario -> scenario.test().equalsIgnoreCase(test))
                .findFirst();
    }

    /** Its name in a file of measurements. */
    String test() {
        return SearchSpace.of(library, op).test(op, isStream());
    }

    SearchSpace space() {
        return SearchSpace.of(library, op);
    }

    boolean isStream() {
        return goal == Goal.THROUGHPUT;
    }

    /** All else that these settings move: the other goal, and unless they are only about a rendezvous, other operations. */
    List<Scenario> sideEffectsOf(Settings settings) {
        boolean sendsOnly = settings.variables().keySet().stream()
                .allMatch(name -> name.matches(".*_(RNDV|RDZV|SAR|MEDIUM|P2P)_.*|.*_EAGER_THRESHOLD"));
        boolean strided = space() instanceof StridedRmaSearch;
        return Stream.concat(
                        Stream.of(otherGoal()),
                        SearchSpace.operations(library).stream()
                                .filter(other -> other != op && !sendsOnly && !(strided && other == OperationKind.SEND))
                                .flatMap(other -> Stream.of(
                                        new Scenario(library, other, Goal.LATENCY),
                                        new Scenario(library, other, Goal.THROUGHPUT))))
                .toList();
    }

    /** Such as {@code UCX} or {@code Open MPI}. */
    public String libraryName() {
        return library == Library.OPEN_MPI ? "Open MPI" : library.name();
    }

    Scenario otherGoal() {
        return new Scenario(library, op, isStream() ? Goal.LATENCY : Goal.THROUGHPUT);
    }

    @Override
    public String toString() {
        return op + " " + goal;
    }
}
