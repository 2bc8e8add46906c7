package org.wireplan.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;

/** The commands of a search, for a reader. Nothing is run, so nothing need be installed. */
final class DryRun {
    private static final Path SCRATCH = Path.of("SCRATCH");
    private static final int SERVER_PORT = 13337;
    private static final int ITERATIONS = 1000;

    private DryRun() {}

    static List<String> lines(TuneRequest request, Rig rig) {
        List<Settings> variants = new ArrayList<>(List.of(Settings.DEFAULTS));
        request.space().forcings(request.scenario().op()).forEach(forcing -> variants.add(forcing.settings()));
        List<Shape> shapes = List.copyOf(request.space().searchShapes(0));
        List<String> lines = new ArrayList<>(List.of(
                "# SCRATCH stands for a temporary folder. Each command runs several times, on some of the sizes.",
                "# The confirmation runs the same commands with the settings that the search found."));
        lines.addAll(
                request.scenario().library() == Library.UCX
                        ? ucx(request, rig, variants, shapes)
                        : mpi(request, rig, variants, shapes));
        return lines;
    }

    private static List<String> ucx(TuneRequest request, Rig rig, List<Settings> variants, List<Shape> shapes) {
        PerftestCommands commands =
                new PerftestCommands(program(Perftest.PROGRAM, rig), rig, request.transport(), SCRATCH);
        List<String> lines = new ArrayList<>(
                List.of("# Ports and iteration counts are chosen at run time. SCRATCH/batch holds lines such as:"));
        for (int i = 0; i < shapes.size(); i++) {
            lines.add("#   " + PerftestCommands.batchLine(i, request.scenario(), shapes.get(i), ITERATIONS));
        }
        for (Settings settings : variants) {
            lines.add((rig.isLocal()
                            ? commands.pair(settings, SERVER_PORT, false).within(isolation(rig))
                            : commands.launched(settings, SERVER_PORT, 1, false))
                    .toString());
        }
        return lines;
    }

    private static List<String> mpi(TuneRequest request, Rig rig, List<Settings> variants, List<Shape> shapes) {
        boolean sends = request.scenario().op() == OperationKind.SEND;
        MpiCommands commands = new MpiCommands(
                request.scenario().library(),
                program(MpiCommands.PROGRAM, rig),
                rig,
                request.transport(),
                SCRATCH,
                sends ? MpiTransfers.NAME : StridedRma.NAME);
        List<String> lines =
                new ArrayList<>(List.of(commands.build(Settings.DEFAULTS).toString()));
        if (sends) {
            lines.add(
                    "# These are the variables for UCX beneath it. The first run shows the layer; any other has its own.");
        }
        variants.forEach(settings -> lines.add(commands.run(request.scenario(), settings, shapes)
                .within(isolation(rig))
                .toString()));
        return lines;
    }

    private static List<String> isolation(Rig rig) {
        return rig.isLocal() && !rig.openPorts() ? Isolation.words("unshare", "-rn", SCRATCH) : List.of();
    }

    private static Path program(String usual, Rig rig) {
        String name = rig.program().map(Path::toString).orElse(usual);
        return Programs.find(name, rig).orElse(Path.of(name));
    }
}
