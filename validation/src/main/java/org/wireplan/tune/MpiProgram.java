package org.wireplan.tune;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.tune.ScratchDirectory.Outcome;

/** One of the MPI benchmarks, built by the user's {@code mpicc}. */
final class MpiProgram {
    private static final long BUILD_NANOS = 60_000_000_000L;
    private static final Pattern POINT = Pattern.compile("\\bpoint (\\d{1,4}) ([1-9]\\d*\\.\\d+)$");

    private final ScratchDirectory scratch;
    private final MpiCommands commands;
    private final List<String> isolation;
    private final Placement placement = new Placement();

    MpiProgram(String name, Library library, Optional<String> transport, Rig rig, ScratchDirectory scratch)
            throws InterruptedException {
        String install = (library == Library.MPICH
                        ? "Install MPICH (apt-get install mpich libmpich-dev, dnf install mpich-devel, or conda install -c conda-forge mpich)"
                        : "Install Open MPI (apt-get install libopenmpi-dev, dnf install openmpi-devel, or conda install -c conda-forge openmpi)")
                + ", or name its compiler with --mpicc.";
        Path mpicc = Programs.require(rig.program().map(Path::toString).orElse(MpiCommands.PROGRAM), rig, install);
        this.scratch = scratch;
        this.commands = new MpiCommands(library, mpicc, rig, transport, scratch.folder(), name);
        if (rig.isLocal()) {
            Programs.require(commands.mpiexec(), rig, install);
        }
        this.isolation = Isolation.find(rig, scratch);
        scratch.unpack(name + ".c");
        scratch.unpack("ranks.h");
        String compiler = library == Library.MPICH ? "MPICH_CC" : "OMPI_CC";
        Outcome build = scratch.run(commands.build(Settings.DEFAULTS), BUILD_NANOS);
        if (!build.succeeded() && !rig.environment().containsKey(compiler)) {
            // Conda's mpicc calls a compiler that its package does not bring.
            build = scratch.run(commands.build(Settings.of(compiler, "cc")), BUILD_NANOS);
        }
        if (!build.succeeded()) {
            throw new InputException(mpicc + " could not build the benchmark: " + build.complaint()
                    + "\nIt needs a C compiler, which " + compiler + " can name, and the headers of " + library + ".");
        }
        if (!Files.isExecutable(scratch.folder().resolve(name))) {
            throw new InputException(
                    "No program can be run in " + scratch.folder().getParent() + ", which may be mounted noexec. "
                            + (rig.isLocal() ? "Name another folder in TMPDIR." : "Start from another folder."));
        }
    }

    MpiCommands commands() {
        return commands;
    }

    Placement placement() {
        return placement;
    }

    Outcome run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos) throws InterruptedException {
        Outcome outcome = run(commands.run(scenario, settings, shapes), limitNanos);
        placement.read(outcome.lines());
        return outcome;
    }

    Outcome run(Command command, long limitNanos) throws InterruptedException {
        return scratch.run(command.within(isolation), limitNanos);
    }

    static <T> Map<T, Double> times(Outcome outcome, List<T> shapes) {
        Map<T, Double> nanos = new LinkedHashMap<>();
        outcome.lines().stream()
                .map(POINT::matcher)
                .filter(point -> point.find() && Integer.parseInt(point.group(1)) < shapes.size())
                .forEach(point ->
                        nanos.put(shapes.get(Integer.parseInt(point.group(1))), Double.parseDouble(point.group(2))));
        return nanos;
    }
}
