package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.knob.KnobSetting;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import picocli.CommandLine.Option;

/** {@code --policy}, {@code --knob} and {@code --knob-file}: a library, and its settings. */
public final class PolicyOptions {
    @Option(
            names = "--policy",
            paramLabel = "NAME",
            description = "Choose as ucx, mpich, open-mpi, libfabric, bgq or gasnet would.")
    private @Nullable String name;

    @Option(
            names = "--knob",
            paramLabel = "NAME=VALUE",
            description =
                    "A setting of the library, under its own name; \"wireplan knobs\" lists them. May be repeated.")
    private List<String> knobs = new ArrayList<>();

    @Option(
            names = "--knob-file",
            paramLabel = "FILE",
            description =
                    "Settings as lines of NAME=VALUE or export NAME=VALUE, an mpirun line, or the output of ompi_info --all --parsable. --knob overrides them.")
    private List<String> files = new ArrayList<>();

    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable LibraryPolicy read;

    public boolean isGiven() {
        return name != null && !name.equalsIgnoreCase("best");
    }

    /** Empty for the best choice. Files are read once. */
    public Optional<LibraryPolicy> get(Terminal terminal) {
        if (name == null || !isGiven()) {
            if (!knobs.isEmpty() || !files.isEmpty()) {
                throw new InputException(
                        "Settings belong to a library. Add --policy with ucx, mpich, open-mpi, libfabric, bgq or gasnet.");
            }
            return Optional.empty();
        }
        return Optional.of(of(library(name), terminal));
    }

    /** The knobs, for a command that knows its library from elsewhere. */
    public LibraryPolicy of(Library library, Terminal terminal) {
        if (name != null && library(name) != library) {
            throw new InputException("--policy " + name + " does not go with " + library + ".");
        }
        if (read == null) {
            Problems problems = new Problems();
            List<Supplier<List<KnobSetting>>> parts = new ArrayList<>();
            files.forEach(file -> parts.add(problems.attempt(() -> KnobSetting.read(terminal.read(file)))));
            knobs.forEach(knob -> parts.add(problems.attempt(() -> List.of(KnobSetting.parse(knob, "--knob")))));
            read = library.policy()
                    .with(parts.stream().flatMap(part -> part.get().stream()).toList());
        }
        return read;
    }

    public Planner apply(Planner planner, Terminal terminal) {
        Optional<LibraryPolicy> library = get(terminal);
        library.ifPresent(each -> notes.addAll(each.notes(planner.machine())));
        return library.map(planner::with).orElse(planner);
    }

    /** On the library's set-up, for each machine that it has been applied to. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The words that choose this policy again in another command. */
    public List<String> words() {
        List<String> words = new ArrayList<>(name == null ? List.of() : List.of("--policy", name));
        files.forEach(file -> words.addAll(List.of("--knob-file", file)));
        knobs.forEach(knob -> words.addAll(List.of("--knob", knob)));
        return words;
    }

    private static Library library(String name) {
        return InputException.placed(
                "--policy", () -> Library.parse(name).policy().library());
    }
}
