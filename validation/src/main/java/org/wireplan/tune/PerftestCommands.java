package org.wireplan.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.profile.OperationKind;

/**
 * The command lines of {@code ucx_perftest}.
 *
 * @param folder where the batch file and the rank script are
 */
record PerftestCommands(Path perftest, Rig rig, Optional<String> transport, Path folder) {
    static final String BATCH = "batch";
    static final String RANK_SCRIPT = "perftest-rank.sh";
    static final String PAIR_SCRIPT = "perftest-pair.sh";

    /** A line of the batch file. A third as many iterations again warm it up. */
    static String batchLine(int index, Scenario scenario, Shape shape, long iterations) {
        String test =
                scenario.op() == OperationKind.GET ? "ucp_get -O " + (scenario.isStream() ? 32 : 1) : scenario.test();
        return PerftestOutput.lineName(index) + " -t " + test + " -s " + shape.bytes() + " -n " + iterations + " -w "
                + Math.max(3, iterations / 3);
    }

    /** Both ends on this machine, each on a core of its own. A build with MPI must be told not to use it. */
    Command pair(Settings settings, int port, boolean hasMpi) {
        List<String> cpus = Cores.allowed().stream().map(String::valueOf).toList();
        List<String> words = new ArrayList<>(
                List.of("/bin/sh", inFolder(PAIR_SCRIPT), inFolder("server.log"), Integer.toString(port)));
        words.addAll(cpus.size() < 2 ? List.of("", "") : cpus.subList(0, 2));
        words.addAll(arguments(port));
        words.addAll(hasMpi ? List.of("-P", "0") : List.of());
        return new Command(environment(settings), words);
    }

    /** Both ends under the launcher. A build with MPI pairs its ranks itself; the rank script pairs any other. */
    Command launched(Settings settings, int port, int run, boolean hasMpi) {
        List<String> words = arguments(port);
        words.addAll(0, List.of("sh", inFolder(RANK_SCRIPT), hasMpi ? "-" : inFolder("host-" + run)));
        return new Command(environment(settings), words).under(rig.launcher());
    }

    /** Asks this machine's UCX how it would reach a peer like that of the run. */
    Command endpointInfo(Settings settings, boolean oneNode) {
        Settings devices = oneNode ? Settings.of("UCX_NET_DEVICES", "lo") : Settings.DEFAULTS;
        String info = Programs.companion(perftest, "ucx_info", rig);
        return new Command(
                devices.with(rig.inherited().variables())
                        .with(environment(settings).variables()),
                List.of(info, "-e", "-u", "tr", "-P", oneNode ? "intra" : "inter"));
    }

    private List<String> arguments(int port) {
        return new ArrayList<>(
                List.of(perftest.toString(), "-p", Integer.toString(port), "-b", inFolder(BATCH), "-f", "-v"));
    }

    private String inFolder(String name) {
        return folder.resolve(name).toString();
    }

    private Settings environment(Settings settings) {
        Settings all = Settings.of("UCX_PROTO_INFO", "y")
                // Saves a third of a second at each start, and touches no protocol.
                .with("UCX_MEM_BISTRO_GRACE_DURATION", "0")
                .with("UCX_WARN_UNUSED_ENV_VARS", "n");
        if (rig.environment().containsKey("UCX_LOG_FILE")) {
            all = all.with("UCX_LOG_FILE", "stdout");
        }
        if (!rig.isLocal()) {
            all = rig.inherited().with(all.variables());
        } else if (!rig.environment().containsKey("UCX_NET_DEVICES")) {
            all = all.with("UCX_NET_DEVICES", "lo");
        }
        if (transport.isPresent()) {
            all = all.with("UCX_TLS", transport.get());
        }
        return all.with(settings.variables());
    }
}
