package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.profile.Part;
import org.wireplan.profile.ProfileDocument;
import picocli.CommandLine.Option;

/** {@code --with}: hosts, GPUs and files that are laid over every machine. */
public final class PartOptions {
    @Option(
            names = "--with",
            paramLabel = "PART|FILE",
            completionCandidates = Names.class,
            description =
                    "Lay a host, a GPU or a file over every machine, as in --with grace --with h100. May be repeated.")
    private List<String> parts = new ArrayList<>();

    public ProfileDocument apply(ProfileDocument machine) {
        ProfileDocument result = machine;
        for (String part : parts) {
            result = result.withPart(part);
        }
        return result;
    }

    /** As typed. */
    public List<String> names() {
        return List.copyOf(parts);
    }

    /** For a command whose profile is optional. */
    public Optional<ProfileDocument> load(@Nullable String source, Terminal terminal) {
        if (source == null && !parts.isEmpty()) {
            throw new InputException("--with needs a machine to lie over. Name one with -p.");
        }
        return Optional.ofNullable(source).map(name -> apply(ProfileOptions.read(name, terminal)));
    }

    /** The built-in parts, for completion. */
    public static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Part.builtInNames().iterator();
        }
    }
}
