package org.wireplan.cli.option;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Terminal;
import org.wireplan.measurement.Measurements;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Peer;
import picocli.CommandLine.Option;

/** {@code --peer}, and with {@code --policy} the library under which benchmarks ran. */
public final class MeasuredOptions {
    @Option(
            names = "--peer",
            paramLabel = "PEER",
            description =
                    "Where the benchmark's other rank ran: remote or node. Default: what the log's settings imply.")
    private @Nullable Peer peer;

    /** Runs under different settings can be told apart only by their library's rules, so those apply even unasked. */
    public Measurements apply(Measurements read, PolicyOptions policy, Terminal terminal) {
        Measurements placed = peer == null ? read : read.towards(peer);
        Optional<LibraryPolicy> named = policy.get(terminal);
        Optional<Library> shown = Stream.of(Library.OPEN_MPI, Library.MPICH, Library.UCX)
                .filter(library -> read.curves().stream()
                                .anyMatch(curve -> !curve.environment().label().isEmpty())
                        && read.curves().stream()
                                .allMatch(curve -> Library.tracedIn(String.join(
                                                " ",
                                                curve.environment().variables().keySet()))
                                        .contains(library)))
                .findFirst();
        if (named.isEmpty() && shown.isPresent()) {
            terminal.note(
                    "The runs have different settings, so each is predicted by the rules of " + shown.get() + ".");
        }
        return named.or(() -> shown.map(Library::policy)).map(placed::under).orElse(placed);
    }
}
