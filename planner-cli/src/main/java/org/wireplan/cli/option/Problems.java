package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.wireplan.input.InputException;

/**
 * Gathers the errors of several inputs, so that the user sees them at once:
 *
 * <pre>{@code
 * Problems problems = new Problems();
 * Supplier<ProfileDocument> machine = problems.attempt(() -> profile.load(terminal));
 * Supplier<Operation> op = problems.attempt(operation::get);
 * use(machine.get(), op.get());
 * }</pre>
 */
public final class Problems {
    private final List<String> found = new ArrayList<>();

    /** Reads now. The result's {@code get} throws all the problems gathered by then, if there are any. */
    public <T> Supplier<T> attempt(Supplier<T> reading) {
        try {
            T value = reading.get();
            return () -> {
                check();
                return value;
            };
        } catch (InputException e) {
            found.addAll(e.problems());
            return () -> {
                throw new InputException(found);
            };
        }
    }

    /** The same for each of several. */
    public <S, T> Supplier<List<T>> attemptEach(List<S> sources, Function<S, T> reading) {
        List<Supplier<T>> each = sources.stream()
                .map(source -> attempt(() -> reading.apply(source)))
                .toList();
        return () -> each.stream().map(Supplier::get).toList();
    }

    public void add(String problem) {
        found.add(problem);
    }

    public void check() {
        if (!found.isEmpty()) {
            throw new InputException(found);
        }
    }
}
