package org.wireplan.tune;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.wireplan.input.InputException;

/**
 * Where and for how long the benchmarks run.
 *
 * @param program {@code ucx_perftest} or {@code mpicc}; without one it is looked for on the {@code PATH}
 * @param launcher a command that starts two ranks; if it is empty both ends run here, over loopback
 * @param budget the time for the whole tuning
 * @param runLimit when one run counts as hung; without one, an eighth of the budget and at least 4 seconds
 * @param environment what the benchmarks inherit
 * @param openPorts a local tuning may use the machine's own network, on all of which the benchmarks then listen
 */
public record Rig(
        Optional<Path> program,
        List<String> launcher,
        Duration budget,
        Optional<Duration> runLimit,
        Map<String, String> environment,
        boolean openPorts) {

    public Rig {
        checkTime("A budget", budget, Duration.ofSeconds(1));
        runLimit.ifPresent(limit -> checkTime("The limit for a run", limit, Duration.ofMillis(100)));
        launcher = List.copyOf(launcher);
        environment = Map.copyOf(environment);
    }

    /** This machine and this process's environment, for two minutes. */
    public static Rig local() {
        return new Rig(Optional.empty(), List.of(), Duration.ofMinutes(2), Optional.empty(), System.getenv(), false);
    }

    /** Uses this {@code ucx_perftest} or {@code mpicc}. */
    public Rig withProgram(Path path) {
        return new Rig(Optional.of(path), launcher, budget, runLimit, environment, openPorts);
    }

    /** Splits a command such as {@code srun -N2 -n2} at spaces outside quotes. Nothing in it is expanded. */
    public Rig withLauncher(String command) {
        return new Rig(program, words(command), budget, runLimit, environment, openPorts);
    }

    /** From a second to a day. */
    public Rig withBudget(Duration time) {
        return new Rig(program, launcher, time, runLimit, environment, openPorts);
    }

    /** From 100 ms to a day. */
    public Rig withRunLimit(Duration time) {
        return new Rig(program, launcher, budget, Optional.of(time), environment, openPorts);
    }

    /** Replaces the whole environment, {@code PATH} included. */
    public Rig withEnvironment(Map<String, String> variables) {
        return new Rig(program, launcher, budget, runLimit, variables, openPorts);
    }

    /** For a system that has no network namespaces, or a device that is not to be found in one. */
    public Rig withOpenPorts() {
        return new Rig(program, launcher, budget, runLimit, environment, true);
    }

    boolean isLocal() {
        return launcher.isEmpty();
    }

    long runLimitNanos() {
        return runLimit.map(Duration::toNanos).orElse(Math.max(budget.toNanos() / 8, 4_000_000_000L));
    }

    /** How long to time one point: 20 ms in the usual budget. */
    long pointNanos() {
        return Math.max(2_000_000, Math.min(budget.toNanos() / 6000, 200_000_000));
    }

    /** The libraries' variables that the user has set. */
    Settings inherited() {
        TreeMap<String, String> variables = new TreeMap<>(environment);
        variables.keySet().removeIf(name -> !Settings.isLibraryVariable(name));
        return new Settings(variables);
    }

    private static List<String> words(String command) {
        String expected = ". Expected a command that starts two ranks, such as \"srun -N2 -n2 --ntasks-per-node=1\".";
        if (command.isBlank()) {
            throw new InputException("\"" + command + "\" is empty" + expected);
        }
        try {
            return List.of(CommandLineUtils.translateCommandline(command));
        } catch (Exception e) {
            throw new InputException("\"" + command + "\" has an open quote" + expected);
        }
    }

    private static void checkTime(String what, Duration time, Duration least) {
        if (time.compareTo(least) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new InputException(what + " must be from " + least.toMillis() + " ms to 24 h.");
        }
    }
}
