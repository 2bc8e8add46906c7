package org.wireplan.tune;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.tune.ScratchDirectory.Outcome;

/** Times MPICH's strided puts and gets with {@code strided_rma.c}, built by the user's {@code mpicc}. */
final class StridedRma implements Benchmark {
    static final String PROGRAM = "mpicc";

    private static final String INSTALL = "Install MPICH (apt-get install mpich libmpich-dev, dnf install mpich-devel,"
            + " or conda install -c conda-forge mpich), or name its compiler with --mpicc.";
    private static final String NO_OFI =
            "This MPICH was built without the OFI netmod, where " + StridedRmaSearch.DENSITY + " acts.";
    private static final long BUILD_NANOS = 60_000_000_000L;
    private static final Pattern DENSITY = Pattern.compile("\\bdensity (\\d{1,18})$");
    private static final Pattern POINT = Pattern.compile("\\bpoint (\\d{1,4}) ([1-9]\\d*\\.\\d+)$");

    private final ScratchDirectory scratch;
    private final StridedCommands commands;
    private boolean lacksOfi;

    StridedRma(TuneRequest request, Rig rig, ScratchDirectory scratch) throws InterruptedException {
        Path mpicc = Programs.require(rig.program().map(Path::toString).orElse(PROGRAM), rig, INSTALL);
        this.scratch = scratch;
        this.commands = new StridedCommands(mpicc, rig, request.transport(), scratch.folder());
        if (rig.isLocal()) {
            Programs.require(commands.mpiexec(), rig, INSTALL);
        }
        scratch.unpack(StridedCommands.SOURCE);
        Outcome build = scratch.run(commands.build(Settings.DEFAULTS), BUILD_NANOS);
        if (!build.succeeded()
                && build.complaint().contains("not found")
                && !rig.environment().containsKey("MPICH_CC")) {
            // Conda's mpicc calls a compiler that its package does not bring.
            build = scratch.run(commands.build(Settings.of("MPICH_CC", "cc")), BUILD_NANOS);
        }
        if (!build.succeeded()) {
            throw new InputException(mpicc + " could not build the benchmark: " + build.complaint()
                    + "\nIt needs a C compiler, which MPICH_CC can name, and MPICH's headers.");
        }
    }

    @Override
    public Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos)
            throws InterruptedException {
        Outcome outcome = scratch.run(commands.run(scenario, settings, shapes), limitNanos);
        lacksOfi |= outcome.lines().stream().anyMatch(line -> line.endsWith("no ofi netmod"));
        if (lacksOfi && commands.provider().isPresent()) {
            throw new InputException(
                    NO_OFI + " It cannot use a libfabric provider. Name one built with ch4:ofi, such as"
                            + " conda-forge's, with --mpicc.");
        }
        Optional<ProtocolRanges> table = Optional.empty();
        Map<Shape, Double> nanos = new TreeMap<>();
        for (String line : outcome.lines()) {
            Matcher density = DENSITY.matcher(line);
            Matcher point = POINT.matcher(line);
            if (density.find()) {
                table = Optional.of(StridedRmaSearch.table(Long.parseLong(density.group(1))));
            } else if (point.find() && Integer.parseInt(point.group(1)) < shapes.size()) {
                nanos.put(shapes.get(Integer.parseInt(point.group(1))), Double.parseDouble(point.group(2)));
            }
        }
        return new Run(table, nanos, outcome);
    }

    @Override
    public List<String> notes() {
        if (lacksOfi) {
            return List.of(NO_OFI);
        }
        boolean bypassed = commands.rig().isLocal()
                && commands.provider().isEmpty()
                && !commands.rig().environment().containsKey("MPIR_CVAR_NOLOCAL");
        return bypassed
                ? List.of("Two ranks on one node bypass the OFI netmod, where " + StridedRmaSearch.DENSITY
                        + " acts. Name a libfabric provider with --transport, such as shm or tcp.")
                : List.of();
    }
}
