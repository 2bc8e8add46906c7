package org.wireplan.diagnose;

import java.util.Optional;
import java.util.OptionalDouble;
import org.wireplan.input.InputException;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Link;

/**
 * What the user knows of the network under a benchmark.
 *
 * @param bandwidth of one rail, in bytes per nanosecond
 * @param rails how many one pair of ranks should fill
 */
public record Network(OptionalDouble bandwidth, int rails, Optional<FabricKind> fabric) {
    public static final Network UNKNOWN = new Network(OptionalDouble.empty(), 1, Optional.empty());

    public Network {
        if (rails < 1 || !(bandwidth.orElse(1) > 0)) {
            throw new InputException("A network needs at least one rail, and a bandwidth above zero.");
        }
    }

    /** Libraries stripe one pair's data only over verbs, and by default over two rails at most. */
    public static Network of(HardwareProfile machine) {
        Link link = machine.link();
        if (link.fabric() == FabricKind.SHARED_MEMORY) {
            return new Network(OptionalDouble.empty(), 1, Optional.of(link.fabric()));
        }
        return new Network(
                OptionalDouble.of(link.bandwidth().at(Long.MAX_VALUE)),
                link.fabric().hasVerbs() ? Math.min(2, link.rails()) : 1,
                Optional.of(link.fabric()).filter(kind -> kind != FabricKind.OTHER));
    }
}
