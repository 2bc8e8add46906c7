package org.wireplan.cli.advice;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Terminal;
import org.wireplan.export.SelectionJson;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import picocli.CommandLine.Option;

/** {@code --base}: the tree that MPICH's file starts from. */
final class BaseOption {
    @Option(
            names = "--base",
            paramLabel = "FILE",
            description =
                    "For MPICH's collectives: its generic.json, or its libmpi.so. Default: the library of the MPICH on the PATH.")
    private @Nullable String base;

    /** The MPICH is that of {@code mpicc}, if one is named. */
    TuningFile tuningFile(Library library, Optional<Path> mpicc, Terminal terminal) {
        if (library == Library.MPICH) {
            Path file = Optional.ofNullable(base)
                    .map(Path::of)
                    .or(() -> SelectionJson.installed(
                            mpicc.map(path -> path.toAbsolutePath().getParent())
                                    .map(folder -> Map.of("PATH", folder.toString()))
                                    .orElse(terminal.environment())))
                    .orElseThrow(
                            () -> new InputException(
                                    "MPICH's file must hold its whole selection tree, and no MPICH is on the PATH. Name its libmpi.so or generic.json with --base."));
            if (base == null) {
                terminal.note("The other collectives keep the tree of " + file + ".");
            }
            return TuningFile.forMpich(SelectionJson.read(file));
        }
        refuse();
        if (library != Library.OPEN_MPI) {
            throw new InputException(library + " has no file of rules for collectives. open-mpi and mpich do.");
        }
        return TuningFile.forOpenMpi();
    }

    /** For a command that writes no such file. */
    void refuse() {
        if (base != null) {
            throw new InputException("--base goes with --for mpich and a collective, as in --op allreduce.");
        }
    }
}
