package org.wireplan.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.wireplan.policy.Library;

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
                        : mpich(request, rig, variants, shapes));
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
            if (rig.isLocal()) {
                lines.add(commands.end(settings, false, SERVER_PORT, false) + " &");
                lines.add(commands.end(settings, true, SERVER_PORT, false).toString());
            } else {
                lines.add(commands.launched(settings, SERVER_PORT, 1, false).toString());
            }
        }
        return lines;
    }

    private static List<String> mpich(TuneRequest request, Rig rig, List<Settings> variants, List<Shape> shapes) {
        StridedCommands commands =
                new StridedCommands(program(StridedRma.PROGRAM, rig), rig, request.transport(), SCRATCH);
        List<String> lines =
                new ArrayList<>(List.of(commands.build(Settings.DEFAULTS).toString()));
        variants.forEach(settings ->
                lines.add(commands.run(request.scenario(), settings, shapes).toString()));
        return lines;
    }

    private static Path program(String usual, Rig rig) {
        String name = rig.program().map(Path::toString).orElse(usual);
        return Programs.find(name, rig).orElse(Path.of(name));
    }
}
