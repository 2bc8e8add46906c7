package org.wireplan.policy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.profile.FabricKind;

/** What a run's variables say of the layers and the transports that it used. */
public record Stack(Map<String, String> variables) {
    private static final String SHARED = "sm|vader|smcuda|shm|mm|posix|sysv|xpmem|cma|knem|sm2";
    private static final Map<String, FabricKind> NETWORKS = Map.of(
            "tcp.*|sockets",
            FabricKind.ETHERNET,
            "(rc|dc|ud|ib|verbs|mlx|openib).*",
            FabricKind.INFINIBAND,
            "cxi",
            FabricKind.SLINGSHOT,
            "efa|srd",
            FabricKind.EFA,
            "psm2|opx",
            FabricKind.OMNI_PATH,
            "u?gni.*",
            FabricKind.ARIES);

    public Stack {
        variables = Map.copyOf(variables);
    }

    /** The one network that the variables leave, or shared memory if they leave none. */
    public Optional<FabricKind> fabric() {
        List<String> networks =
                transports().stream().filter(name -> !name.matches(SHARED)).toList();
        if (networks.isEmpty()) {
            return transports().isEmpty() ? Optional.empty() : Optional.of(FabricKind.SHARED_MEMORY);
        }
        List<FabricKind> kinds = NETWORKS.entrySet().stream()
                .filter(entry -> networks.stream().anyMatch(name -> name.matches(entry.getKey())))
                .map(Map.Entry::getValue)
                .toList();
        return kinds.size() == 1 ? Optional.of(kinds.get(0)) : Optional.empty();
    }

    /** Whether even two ranks of one node would talk through a network's layer. */
    public boolean avoidsSharedMemory() {
        if (bypassesNode()) {
            return !transports().contains("shm");
        }
        // MPICH has shared memory of its own, above its netmod.
        boolean mpich = variables.keySet().stream().anyMatch(name -> name.matches("(MPIR_CVAR|MPICH|I_MPI)_.*"));
        return !mpich
                && !transports().isEmpty()
                && transports().stream().noneMatch(name -> name.matches(SHARED + "|efa"));
    }

    /** False for a variable of a layer or a provider that the others rule out. */
    public boolean mayRead(String variable) {
        String pml = value("OMPI_MCA_pml");
        String netmod = value("MPIR_CVAR_CH4_NETMOD");
        if (variable.startsWith("UCX_")) {
            boolean overOfi = value("FI_PROVIDER").matches("(cxi|efa|tcp|verbs|shm|psm|opx).*");
            return pml.equals("ucx")
                    || netmod.equals("ucx")
                    || (allows(pml, "ucx") && allows(netmod, "ucx") && !overOfi);
        }
        if (variable.matches("OMPI_MCA_(btl|smsc).*")) {
            String btl = variable.contains("_tcp_") ? "tcp" : "sm";
            return allows(pml, "ob1")
                    && (variable.equals("OMPI_MCA_btl")
                            || allows(value("OMPI_MCA_btl").replace("vader", "sm"), btl));
        }
        if (variable.startsWith("MPIR_CVAR_") && actsWithinNode(variable)) {
            return !bypassesNode();
        }
        if (variable.matches("(FI|MPIR_CVAR_CH4_OFI)_.*")) {
            String provider =
                    variable.replaceFirst("^FI_(CXI|EFA|SHM|TCP)_.*", "$1").toLowerCase(Locale.ROOT);
            String chosen = value("FI_PROVIDER").replace("verbs", "verbs,ofi_rxm");
            return allows(pml, "cm")
                    && allows(netmod, "ofi")
                    && (variable.startsWith("FI_OFI_RXM_")
                            ? allows(chosen, "ofi_rxm")
                            : provider.length() > 3 || allows(chosen, provider));
        }
        return true;
    }

    /** Whether a variable acts only between ranks of one node. */
    public static boolean actsWithinNode(String variable) {
        return variable.matches("(?i).*_(sm|vader|smsc|shm|cma|xpmem|ipc|smp|mm|intranode)(_.*)?");
    }

    /** The transports of the layer in use, less those that reach only the rank itself or its GPU. None if any may be used. */
    public List<String> transports() {
        return Stream.of("UCX_TLS", "OMPI_MCA_btl", "FI_PROVIDER", "I_MPI_OFI_PROVIDER", "I_MPI_FABRICS")
                .filter(name -> variables.containsKey(name) && mayRead(name))
                .map(this::value)
                .limit(1)
                .filter(list -> !list.startsWith("^"))
                .flatMap(list -> Stream.of(list.split("[,:]")))
                .filter(name -> !name.matches("self|(cuda|rocm|gdr|ze).*"))
                .collect(Collectors.collectingAndThen(
                        Collectors.toList(), names -> names.contains("all") ? List.of() : names));
    }

    private boolean bypassesNode() {
        return value("MPIR_CVAR_NOLOCAL").matches("1|y.*|true|on");
    }

    private static boolean allows(String list, String name) {
        boolean named = List.of(list.split("[\\^,;]")).contains(name);
        return list.isEmpty() || named != list.startsWith("^");
    }

    private String value(String name) {
        return variables.getOrDefault(name, "").toLowerCase(Locale.ROOT);
    }
}
