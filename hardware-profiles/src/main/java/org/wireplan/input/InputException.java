package org.wireplan.input;

import java.util.List;
import java.util.function.Supplier;

/** Bad input from a user. Each problem is one sentence that says where, what, and what to do. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final List<String> problems;

    public InputException(String problem) {
        this(List.of(problem));
    }

    public InputException(List<String> problems) {
        super(String.join("\n", problems));
        this.problems = List.copyOf(problems);
    }

    public List<String> problems() {
        return problems;
    }

    /** The same problems, each led by a place such as {@code cluster.yaml:14} or {@code --set}. */
    public InputException at(String place) {
        return new InputException(
                problems.stream().map(problem -> place + ": " + problem).toList());
    }

    /** Reads something, and puts its place before any problem. */
    public static <T> T placed(String place, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw e.at(place);
        }
    }
}
