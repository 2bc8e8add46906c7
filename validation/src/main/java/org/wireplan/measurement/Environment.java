package org.wireplan.measurement;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.policy.Stack;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Peer;

/**
 * The settings under which a curve was measured.
 *
 * @param variables the libraries' variables that its log shows
 * @param label those of them that set it apart from the other curves read with it
 * @param peer null where nothing says whether the ranks shared a node
 * @param policy the library whose rules price it, with those variables; null for none
 */
public record Environment(
        SortedMap<String, String> variables,
        String label,
        @Nullable Peer peer,
        @Nullable LibraryPolicy policy) {
    public static final Environment UNKNOWN = of(Map.of());

    public Environment {
        variables = Collections.unmodifiableSortedMap(new TreeMap<>(variables));
    }

    /** Transports that are all shared memory mean one node. */
    public static Environment of(Map<String, String> variables) {
        boolean oneNode =
                !variables.isEmpty() && new Stack(variables).fabric().equals(Optional.of(FabricKind.SHARED_MEMORY));
        return new Environment(new TreeMap<>(variables), "", oneNode ? Peer.NODE : null, null);
    }

    public Stack stack() {
        return new Stack(variables);
    }

    /** Those that another run lacks, or has with another value. */
    public SortedMap<String, String> beyond(Map<String, String> others) {
        TreeMap<String, String> own = new TreeMap<>(variables);
        others.forEach(own::remove);
        return own;
    }

    /** Labels each curve by what its variables do not share with all others. Runs that vary only on-node variables are on one node. */
    static List<Curve> toldApart(List<Curve> curves) {
        List<Environment> all =
                curves.stream().map(Curve::environment).distinct().toList();
        if (all.size() < 2) {
            return curves;
        }
        Map<String, String> shared = new HashMap<>(all.get(0).variables);
        all.forEach(each -> shared.entrySet().retainAll(each.variables.entrySet()));
        List<String> varied = all.stream()
                .flatMap(each -> each.beyond(shared).keySet().stream())
                .toList();
        boolean oneNode = !varied.isEmpty() && varied.stream().allMatch(Stack::actsWithinNode);
        return curves.stream()
                .map(curve -> {
                    Environment own = curve.environment();
                    String label = own.beyond(shared).entrySet().stream()
                            .map(String::valueOf)
                            .collect(Collectors.joining(" "));
                    return curve.in(new Environment(own.variables, label, oneNode ? Peer.NODE : own.peer, own.policy));
                })
                .toList();
    }
}
