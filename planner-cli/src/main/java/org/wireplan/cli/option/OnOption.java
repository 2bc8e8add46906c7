package org.wireplan.cli.option;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.profile.HardwareProfile;
import picocli.CommandLine.Option;

/** {@code --on}: the machine that executes, where it is not the one planned for. */
public final class OnOption {
    @Option(
            names = "--on",
            paramLabel = "NAME|FILE",
            completionCandidates = ProfileOptions.Names.class,
            description = "Plan with --profile and --set, but execute on this machine.")
    private @Nullable String source;

    public Optional<HardwareProfile> load(PartOptions parts, Terminal terminal) {
        return Optional.ofNullable(source)
                .map(name -> parts.apply(ProfileOptions.read(name, terminal)).profile());
    }

    public List<String> words() {
        return source == null ? List.of() : List.of("--on", source);
    }

    public void describe(HardwareProfile machine, Answer answer) {
        if (source != null) {
            answer.field("on", machine.name()).note("Executed on: " + machine.name() + ".");
        }
    }
}
