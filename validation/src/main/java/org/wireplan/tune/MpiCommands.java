package org.wireplan.tune;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.policy.Library;

/**
 * The command lines that build and run one of the MPI benchmarks.
 *
 * @param name that of the program, and with {@code .c} of its source
 */
record MpiCommands(Library library, Path mpicc, Rig rig, Optional<String> transport, Path folder, String name) {
    static final String PROGRAM = "mpicc";
    private static final String LOOPBACK = "127.0.0.1";

    /** An MPI outside the system's folders is not found at run time unless the program names its folder. */
    Command build(Settings settings) {
        List<String> words = new ArrayList<>(List.of(mpicc.toString(), "-O2", "-o", binary(), binary() + ".c"));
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
        boolean strided = name.equals(StridedRma.NAME);
        List<String> words = new ArrayList<>(List.of(
                scenario.op().toString(),
                scenario.goal().toString(),
                Long.toString(rig.pointNanos() / (strided ? 4000 : 1500))));
        shapes.forEach(shape -> words.add(
                strided
                        ? shape.striding() + ":" + shape.bytes() + ":" + shape.blockBytes()
                        : Long.toString(shape.bytes())));
        return run(words, settings, 2);
    }

    /** Without a launcher, on this many ranks of this machine. */
    Command run(List<String> arguments, Settings settings, int ranks) {
        List<String> words = new ArrayList<>(List.of(binary()));
        words.addAll(arguments);
        String count = Integer.toString(ranks);
        // It saves a third of a second at each start, and touches no protocol.
        Settings all = path().with(settings.variables()).with("UCX_MEM_BISTRO_GRACE_DURATION", "0");
        if (!rig.isLocal()) {
            return new Command(rig.inherited().with(all.variables()), words).under(rig.launcher());
        }
        Settings local =
                Settings.of("FI_TCP_IFACE", "lo").with("FI_SOCKETS_IFACE", "lo").with("UCX_NET_DEVICES", "lo");
        if (library == Library.OPEN_MPI) {
            words.addAll(
                    0,
                    List.of(
                            mpiexec(),
                            "--host",
                            "localhost:" + count,
                            "-n",
                            count,
                            "--bind-to",
                            "core:overload-allowed"));
            // The ofi btl has no device here, and takes a second at each start to find that out.
            local = rig.openPorts() ? local : local.with("OMPI_MCA_btl", "^ofi");
            // A plain user is root within a namespace of their own.
            local = local.with("OMPI_ALLOW_RUN_AS_ROOT", "1").with("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
            local = rig.environment().containsKey("OMPI_MCA_btl_tcp_if_exclude")
                    ? local
                    : local.with("OMPI_MCA_btl_tcp_if_include", "lo");
        } else {
            words.addAll(
                    0,
                    List.of(
                            mpiexec(),
                            "-launcher",
                            "fork",
                            "-hosts",
                            LOOPBACK,
                            "-localhost",
                            LOOPBACK,
                            "-n",
                            count,
                            "-bind-to",
                            "core"));
        }
        return new Command(local.without(rig.environment().keySet()).with(all.variables()), words);
    }

    /** The variables that select the transport, in the layer that the user's own variables name. MPICH's ranks on one node bypass its netmod unless told not to. */
    Settings path() {
        Settings own = rig.inherited();
        return transport
                .map(list -> {
                    if (library == Library.OPEN_MPI) {
                        return switch (own.get("OMPI_MCA_pml")) {
                            case "ucx" -> Settings.of("UCX_TLS", withSelf(list));
                            case "cm" -> Settings.of("FI_PROVIDER", list);
                            default -> Settings.of("OMPI_MCA_pml", "ob1").with("OMPI_MCA_btl", withSelf(list));
                        };
                    }
                    Settings netmod = Settings.of("MPIR_CVAR_NOLOCAL", "1");
                    return own.get("MPIR_CVAR_CH4_NETMOD").equals("ucx")
                            ? netmod.with("UCX_TLS", withSelf(list))
                            : netmod.with("MPIR_CVAR_CH4_NETMOD", "ofi")
                                    .with("FI_PROVIDER", list.replaceFirst("^ofi_", ""));
                })
                .orElse(Settings.DEFAULTS);
    }

    private static String withSelf(String list) {
        return list.startsWith("^") || list.contains("self") ? list : list + ",self";
    }

    private String binary() {
        return folder.resolve(name).toString();
    }
}
