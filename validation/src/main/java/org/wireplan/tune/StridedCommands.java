package org.wireplan.tune;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The command lines that build and run the strided benchmark.
 *
 * @param provider the libfabric provider to force
 */
record StridedCommands(Path mpicc, Rig rig, Optional<String> provider, Path folder) {
    static final String SOURCE = "strided_rma.c";

    /** An MPICH outside the system's folders is not found at run time unless the program names its folder. */
    Command build(Settings settings) {
        List<String> words = new ArrayList<>(List.of(
                mpicc.toString(), "-O2", "-o", binary(), folder.resolve(SOURCE).toString()));
        Path libraries = mpicc.resolveSibling("../lib").normalize();
        if (Files.exists(libraries.resolve("libmpi.so"))) {
            words.add("-Wl,-rpath," + libraries);
        }
        return new Command(settings, words);
    }

    /** The one that goes with the compiler: {@code mpiexec.mpich} for {@code mpicc.mpich}. */
    String mpiexec() {
        String compiler = String.valueOf(mpicc.getFileName());
        return Programs.companion(mpicc, "mpiexec" + (compiler.startsWith("mpicc.") ? compiler.substring(5) : ""), rig);
    }

    Command run(Scenario scenario, Settings settings, List<Shape> shapes) {
        List<String> words = new ArrayList<>(List.of(
                binary(),
                scenario.op().toString(),
                scenario.goal().toString(),
                Long.toString(rig.pointNanos() / 4000)));
        shapes.forEach(shape -> words.add(shape.striding() + ":" + shape.bytes() + ":" + shape.blockBytes()));
        if (!rig.isLocal()) {
            return new Command(rig.inherited().with(environment(settings).variables()), words).under(rig.launcher());
        }
        words.addAll(0, List.of(mpiexec(), "-launcher", "fork", "-hosts", ControlRelay.HOST));
        words.addAll(5, List.of("-localhost", ControlRelay.HOST, "-n", "2", "-bind-to", "core"));
        Settings loopback = Settings.of("FI_TCP_IFACE", "lo")
                .with("FI_SOCKETS_IFACE", "lo")
                .with("UCX_NET_DEVICES", "lo")
                .without(rig.environment().keySet());
        return new Command(loopback.with(environment(settings).variables()), words);
    }

    /** The threshold is in the OFI netmod, which two ranks on one node bypass unless they are told not to. */
    private Settings environment(Settings settings) {
        Settings quickStart = settings.with("UCX_MEM_BISTRO_GRACE_DURATION", "0");
        return provider.map(name -> quickStart.with(Map.of(
                        "MPIR_CVAR_NOLOCAL", "1",
                        "MPIR_CVAR_CH4_NETMOD", "ofi",
                        "FI_PROVIDER", name.replaceFirst("^ofi_", ""))))
                .orElse(quickStart);
    }

    private String binary() {
        return folder.resolve("strided_rma").toString();
    }
}
