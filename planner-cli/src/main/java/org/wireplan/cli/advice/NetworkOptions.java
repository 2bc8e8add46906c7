package org.wireplan.cli.advice;

import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.option.PartOptions;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Terminal;
import org.wireplan.diagnose.Network;
import org.wireplan.input.InputException;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.units.Bandwidths;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the user knows of the network under a benchmark. */
final class NetworkOptions {
    @Option(names = "--link", paramLabel = "RATE", description = "The speed of one rail, as in 200Gb/s.")
    private @Nullable String link;

    @Option(
            names = "--rails",
            paramLabel = "N",
            description = "How many rails the pair of ranks should fill. Default: 1.")
    private @Nullable Integer rails;

    @Option(
            names = "--fabric",
            paramLabel = "NAME",
            description = "infiniband, roce, slingshot, efa, omni-path, aries or ethernet.")
    private @Nullable String fabric;

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME|FILE",
            completionCandidates = ProfileOptions.Names.class,
            description = "Take those three from a profile, where no flag gives them.")
    private @Nullable String profile;

    @Mixin
    private PartOptions parts = new PartOptions();

    Optional<HardwareProfile> machine(Terminal terminal) {
        return parts.load(profile, terminal).map(ProfileDocument::profile);
    }

    Network network(Optional<HardwareProfile> machine) {
        Network known = machine.map(Network::of).orElse(Network.UNKNOWN);
        String rate = link;
        String kind = fabric;
        return new Network(
                rate == null
                        ? known.bandwidth()
                        : OptionalDouble.of(InputException.placed("--link", () -> Bandwidths.parse(rate))),
                rails == null ? known.rails() : rails,
                kind == null
                        ? known.fabric()
                        : Optional.of(InputException.placed("--fabric", () -> FabricKind.parse(kind))));
    }
}
