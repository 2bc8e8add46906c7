package org.wireplan.tune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.collective.Variant;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.policy.mpich.Selection;
import org.wireplan.policy.openmpi.TunedKnobs;
import org.wireplan.profile.OperationKind;

/** Runs the benchmark of collectives within the budget. */
final class CollectiveRuns {
    static final String NAME = "collectives";

    private static final Pattern WORLD = Pattern.compile("\\bworld (\\d{1,7}) (\\d{1,7})$");

    /** One call that is timed. */
    record Point(OperationKind kind, long bytes) {}

    private final CollectiveRequest request;
    private final Rig rig;
    private final MpiProgram program;
    private final long startNanos = System.nanoTime();
    private final Set<String> troubles = new LinkedHashSet<>();

    CollectiveRuns(CollectiveRequest request, Rig rig, ScratchDirectory scratch) throws InterruptedException {
        this.request = request;
        this.rig = rig;
        this.program = new MpiProgram(NAME, request.library(), request.transport(), rig, scratch);
    }

    static Settings forcing(CollectiveRequest request, TuningFile file, Variant variant) {
        Map<String, String> variables = new HashMap<>(file.variables(""));
        variables.values().remove("");
        variables.putAll(
                request.library() == Library.OPEN_MPI
                        ? TunedKnobs.forcing(request.kind(), variant)
                        : Map.of(
                                Selection.variable(request.kind()),
                                variant.algorithm().name()));
        return Settings.DEFAULTS.with(variables);
    }

    static Command command(MpiCommands commands, CollectiveRequest request, Settings settings, List<Point> points) {
        List<String> arguments =
                new ArrayList<>(List.of(Long.toString(commands.rig().pointNanos() / 2)));
        points.forEach(point -> arguments.add(point.kind() + ":" + point.bytes()));
        return commands.run(arguments, settings, commands.rig().isLocal() ? request.localRanks() : 0);
    }

    /** Starts the ranks once, to see how many there are and how they are placed. */
    Contenders contenders() throws InterruptedException {
        ScratchDirectory.Outcome outcome = run(Settings.DEFAULTS, List.of(), rig.runLimitNanos());
        Matcher world = outcome.lines().stream()
                .map(WORLD::matcher)
                .filter(Matcher::find)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "The benchmark did not start: " + (outcome.ended() ? outcome.complaint() : "it hung.")));
        int ranks = Integer.parseInt(world.group(1));
        if (request.ranks().orElse(ranks) != ranks) {
            throw new InputException("The launcher started " + ranks + " ranks, and not the "
                    + request.ranks().getAsInt() + " of --ranks.");
        }
        return new Contenders(
                request,
                ranks,
                Integer.parseInt(world.group(2)),
                rig.inherited().with(program.commands().path().variables()));
    }

    /** The share of the budget that is used. */
    double spent() {
        return (double) (System.nanoTime() - startNanos) / (double) rig.budget().toNanos();
    }

    /** Empty unless every point was timed. */
    Optional<Map<Point, Double>> time(Settings settings, List<Point> points) throws InterruptedException {
        long left = (long) ((1 - spent()) * (double) rig.budget().toNanos());
        if (left <= 0) {
            return Optional.empty();
        }
        ScratchDirectory.Outcome outcome = run(settings, points, Math.min(left, rig.runLimitNanos()));
        Map<Point, Double> times = MpiProgram.times(outcome, points);
        if (times.size() < points.size()) {
            troubles.add("A run with " + settings.label()
                    + (outcome.ended()
                            ? " failed: " + outcome.complaint()
                            : " was ended, as it outlasted its limit or the budget."));
        }
        return Optional.of(times).filter(all -> all.size() == points.size());
    }

    List<String> troubles() {
        return List.copyOf(troubles);
    }

    private ScratchDirectory.Outcome run(Settings settings, List<Point> points, long limitNanos)
            throws InterruptedException {
        return program.run(command(program.commands(), request, settings, points), limitNanos);
    }
}
