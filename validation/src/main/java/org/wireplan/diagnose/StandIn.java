package org.wireplan.diagnose;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Observation;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;

/** A machine on which to follow a library's rules where the user gave no profile. */
final class StandIn {
    private StandIn() {}

    /** Built-in profiles, the likeliest first. Within a node, a single copy has the cost that UCX reckons for CMA. */
    static List<HardwareProfile> all(Observation seen, Diagnosis.Options options) {
        HardwareProfile given = options.machine();
        if (given != null) {
            return List.of(given);
        }
        Optional<String> known =
                options.network().fabric().or(() -> seen.stack().fabric()).flatMap(Profiles::builtInFor);
        return known.map(Stream::of)
                .orElse(Stream.of("ib-edr", "tcp-10g", "slingshot-11", "efa"))
                .map(Profiles::load)
                .map(document -> document.with(List.of(
                                "node.latency=80ns",
                                "node.bandwidth=11145MiB/s",
                                "node.kernel_copy.call=2us",
                                "node.kernel_copy.bandwidth=11145MiB/s"))
                        .profile())
                .toList();
    }

    /** Empty if the library would not take the variables, or Wireplan does not model them. */
    static Optional<LibraryPolicy> policy(Library library, Map<String, String> variables) {
        try {
            return Optional.of(library.policy().under(variables));
        } catch (InputException e) {
            return Optional.empty();
        }
    }
}
