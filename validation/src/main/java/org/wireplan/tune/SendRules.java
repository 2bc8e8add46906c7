package org.wireplan.tune;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Policy;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.policy.Stack;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;

/** The protocols of an MPI's sends by its rules, and by those of the libfabric provider beneath it. */
final class SendRules {
    private static final ProtocolRanges UNKNOWN = ProtocolRanges.of(Map.of(0L, "not reported"));
    private static final long LARGEST_BYTES = 64 << 20;

    private final List<Library> layers;
    private final Settings stack;
    private final HardwareProfile machine;
    private final Peer peer;

    /** {@code stack} has the variables that name the layers in use. */
    SendRules(Library library, Settings stack, boolean oneNode) {
        Stack read = new Stack(stack.variables());
        boolean netmod =
                library == Library.MPICH && (!oneNode || stack.variables().containsKey("MPIR_CVAR_NOLOCAL"));
        this.layers = stack.get("OMPI_MCA_pml").equals("ucx")
                        || (netmod && stack.get("FI_PROVIDER").isEmpty())
                ? List.of()
                : netmod ? List.of(library, Library.LIBFABRIC) : List.of(library);
        this.stack = netmod ? stack : stack.without(List.of("MPIR_CVAR_CH4_NETMOD"));
        this.machine = Profiles.load(read.fabric().flatMap(Profiles::builtInFor).orElse("tcp-10g"))
                .without("node")
                .profile();
        this.peer = oneNode ? Peer.NODE : Peer.REMOTE;
    }

    boolean areKnown() {
        return !table(Settings.DEFAULTS, Goal.LATENCY).equals(UNKNOWN);
    }

    ProtocolRanges table(Settings settings, Goal goal) {
        try {
            List<LibraryPolicy> policies = layers.stream()
                    .map(layer -> layer.policy()
                            .under(stack.with(settings.variables()).variables())
                            .calledFor(goal))
                    .toList();
            Map<Long, String> starts = new TreeMap<>();
            for (long size = 1; size <= LARGEST_BYTES && !policies.isEmpty(); ) {
                Operation send =
                        Operation.of(OperationKind.SEND, size).withGoal(goal).withPeer(peer);
                List<Policy.Choice> choices = policies.stream()
                        .map(policy -> policy.choose(send, machine))
                        .toList();
                if (choices.stream().anyMatch(choice -> choice.schedule().isEmpty())) {
                    return UNKNOWN;
                }
                starts.put(
                        size,
                        choices.stream()
                                .map(choice -> choice.schedule().orElseThrow().protocol())
                                .collect(Collectors.joining(" over ")));
                size = 1
                        + choices.stream()
                                .mapToLong(Policy.Choice::holdsUpToBytes)
                                .reduce(LARGEST_BYTES, Math::min);
            }
            return starts.isEmpty() ? UNKNOWN : ProtocolRanges.of(starts);
        } catch (InputException notModelled) {
            return UNKNOWN;
        }
    }

    /**
     * One setting for each table that one variable gives, or two together. Those that differ most from the defaults come
     * first, since their runs time the protocols of all the others.
     */
    List<SearchSpace.Forcing> forcings(Goal goal) {
        ProtocolRanges defaults = table(Settings.DEFAULTS, goal);
        List<Settings> values = layers.stream()
                .flatMap(layer -> layer.knobs().stream())
                .filter(knob ->
                        knob.kind() == Knob.Kind.VARIABLE && !knob.name().startsWith("UCX_"))
                .flatMap(knob -> knob.trials().stream().map(value -> Settings.of(knob.name(), value)))
                .toList();
        Map<ProtocolRanges, Settings> byTable = new LinkedHashMap<>(Map.of(defaults, Settings.DEFAULTS));
        byTable.put(UNKNOWN, Settings.DEFAULTS);
        values.forEach(value -> byTable.putIfAbsent(table(value, goal), value));
        for (Settings first : List.copyOf(byTable.values())) {
            values.stream()
                    .filter(second -> !first.isDefault() && goTogether(first, second))
                    .map(second -> second.with(first.variables()))
                    .forEach(both -> byTable.putIfAbsent(table(both, goal), both));
        }
        return byTable.entrySet().stream()
                .filter(entry -> !entry.getValue().isDefault())
                .sorted(Comparator.comparingLong(entry -> -LongStream.range(0, 23)
                        .filter(power -> !entry.getKey().at(1L << power).equals(defaults.at(1L << power)))
                        .count()))
                .map(entry -> new SearchSpace.Forcing(entry.getValue(), ""))
                .toList();
    }

    /** The limits of shared memory, and those of one provider, each bound the other's range. */
    private static boolean goTogether(Settings first, Settings second) {
        List<String> names =
                List.of(first.variables().firstKey(), second.variables().firstKey());
        return names.stream().allMatch(Stack::actsWithinNode)
                || names.stream().allMatch(name -> name.startsWith("FI_"));
    }
}
