package org.wireplan.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.wireplan.input.InputException;

/** A value of {@code UCX_TLS}: transports and their aliases, or after {@code ^} those to leave out. */
public record TransportFilter(List<String> names, boolean excludes) {
    /** What each alias stands for, as a regular expression. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("all", ".*"),
            Map.entry("mm", "posix|sysv|xpmem"),
            Map.entry("sm", "posix|sysv|xpmem|knem|cma"),
            Map.entry("shm", "posix|sysv|xpmem|knem|cma"),
            Map.entry("ib", "(rc|ud|dc|gga)_.*|srd"),
            Map.entry("rc", "rc_.*"),
            Map.entry("rc_x", "rc_mlx5"),
            Map.entry("rc_v", "rc_verbs"),
            Map.entry("ud", "ud_.*"),
            Map.entry("ud_x", "ud_mlx5"),
            Map.entry("ud_v", "ud_verbs"),
            Map.entry("dc", "dc_mlx5"),
            Map.entry("dc_x", "dc_mlx5"),
            Map.entry("cuda", "cuda_.*|gdr_copy"),
            Map.entry("rocm", "rocm_.*"),
            Map.entry("ze", "ze_.*"));

    public TransportFilter {
        names = List.copyOf(names);
    }

    public static TransportFilter parse(String text) {
        String list = text.strip().toLowerCase(Locale.ROOT).replace("\\", "").replace(":aux", "");
        if (!list.matches("\\^?\\w[\\w;, -]*")) {
            throw new InputException("\"" + text + "\" is not a list of transports, such as rc,sm or ^tcp.");
        }
        return new TransportFilter(Arrays.asList(list.replace("^", "").split("[, ]+", 0)), list.startsWith("^"));
    }

    public boolean allows(String transport) {
        return excludes != names.stream().anyMatch(name -> covers(name, transport));
    }

    /** A libfabric provider such as {@code tcp;ofi_rxm} also goes by the name of its core. */
    public static boolean covers(String name, String transport) {
        String alias = ALIASES.get(name);
        return transport.equals(name)
                || transport.startsWith(name + ";")
                || (alias != null && transport.matches(alias));
    }
}
