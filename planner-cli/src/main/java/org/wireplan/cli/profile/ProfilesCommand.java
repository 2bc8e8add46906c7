package org.wireplan.cli.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.PartOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.cli.profile.ProfileAnswers.Checked;
import org.wireplan.explain.Omissions;
import org.wireplan.input.InputException;
import org.wireplan.profile.Part;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.protocol.Catalogue;
import org.wireplan.words.Nearest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, show, diff and check profiles, or print their schema.",
        subcommands = {
            ProfilesCommand.ListAll.class,
            ProfilesCommand.Show.class,
            ProfilesCommand.Diff.class,
            ProfilesCommand.Check.class,
            ProfilesCommand.Schema.class
        })
public final class ProfilesCommand {
    /** A profile may be named with or without {@code -p}, but not both ways at once. */
    private static List<String> sources(List<String> arguments, ProfileOptions profile) {
        if (!arguments.isEmpty() && !profile.isDefault()) {
            throw new InputException(
                    "Name the profile once: either " + arguments.get(0) + " or -p " + profile.source() + ".");
        }
        return arguments.isEmpty() ? List.of(profile.source()) : arguments;
    }

    /** A program may add protocols, so only here is a pin held to those that the command has. */
    private static ProfileDocument withKnownPins(String file, ProfileDocument document) {
        Problems problems = new Problems();
        for (SiteThreshold pin : document.thresholds()) {
            List<String> names = Catalogue.standard().protocols().stream()
                    .filter(protocol -> protocol.kinds().contains(pin.op()))
                    .flatMap(protocol ->
                            Stream.of(protocol.id(), protocol.family().toString()))
                    .toList();
            if (!names.contains(pin.use())) {
                problems.add(file + ": thresholds: no protocol " + pin.use() + " carries a " + pin.op() + "."
                        + Nearest.hint(pin.use(), names));
            }
        }
        problems.check();
        return document;
    }

    @Command(name = "list", description = "List the built-in profiles, hosts and GPUs.")
    static final class ListAll extends AnsweringCommand {

        @Override
        public Exit run(Terminal terminal) {
            terminal.print(
                    ProfileAnswers.list(
                            Profiles.builtInNames().stream().map(Profiles::load).toList(),
                            Part.builtInNames().stream().map(Profiles::part).toList()),
                    format);
            return Exit.DONE;
        }
    }

    @Command(
            name = "show",
            description = {
                "Show every value of a profile, and where it came from.",
                "With -o, write it as one YAML file to edit, with extends and --set worked in."
            })
    static final class Show extends AnsweringCommand {
        @Parameters(
                arity = "0..1",
                paramLabel = "NAME|FILE",
                completionCandidates = ProfileOptions.Names.class,
                description = "The profile, as for -p.")
        private @Nullable String source;

        @Mixin
        private ProfileOptions profile = new ProfileOptions();

        @Mixin
        private OutputOptions output = new OutputOptions();

        @Override
        public Exit run(Terminal terminal) {
            Consumer<String> file = output.openProfile(terminal);
            String named = sources(source == null ? List.of() : List.of(source), profile)
                    .get(0);
            // A part that is to be changed is refused as no whole machine.
            ProfileDocument document =
                    Profiles.isPart(named) && profile.changes().isEmpty()
                            ? Profiles.part(named)
                            : profile.load(named, terminal);
            if (output.isGiven()) {
                file.accept(Profiles.write(document));
                return Exit.DONE;
            }
            Answer answer = ProfileAnswers.show(document);
            if (source == null && profile.isDefault()) {
                profile.describe(document, answer);
            }
            terminal.print(answer, format);
            return Exit.DONE;
        }
    }

    @Command(name = "diff", description = "List the keys in which two profiles differ, with both values.")
    static final class Diff extends AnsweringCommand {
        @Parameters(
                arity = "2",
                paramLabel = "NAME|FILE",
                completionCandidates = ProfileOptions.Names.class,
                description = "The two profiles.")
        private List<String> sources = new ArrayList<>();

        @Mixin
        private PartOptions parts = new PartOptions();

        @Override
        public Exit run(Terminal terminal) {
            List<ProfileDocument> both = new Problems()
                    .attemptEach(sources, source -> parts.apply(ProfileOptions.read(source, terminal)))
                    .get();
            terminal.print(
                    DiffAnswer.of(
                            both.get(0),
                            both.get(1),
                            both.get(0).name().equals(both.get(1).name())
                                    ? sources
                                    : List.of(both.get(0).name(), both.get(1).name())),
                    format);
            return Exit.DONE;
        }
    }

    @Command(name = "check", description = "Report every mistake in some profiles, and what they leave out.")
    static final class Check extends AnsweringCommand {
        @Parameters(paramLabel = "NAME|FILE", description = "The profiles, or - for standard input.")
        private List<String> files = new ArrayList<>();

        @Mixin
        private ProfileOptions profile = new ProfileOptions();

        @Override
        public Exit run(Terminal terminal) {
            if (files.isEmpty() && profile.isDefault()) {
                throw new InputException("Name the profile to check, as in: wireplan profiles check cluster.yaml");
            }
            Function<String, Checked> check = file -> {
                ProfileDocument document = withKnownPins(file, profile.load(file, terminal));
                return new Checked(file, document, Omissions.of(document));
            };
            terminal.print(
                    ProfileAnswers.check(new Problems()
                            .attemptEach(sources(files, profile), check)
                            .get()),
                    format);
            return Exit.DONE;
        }
    }

    @Command(name = "schema", description = "Print the JSON Schema of a profile, for completion in editors.")
    static final class Schema extends AnsweringCommand {
        @Mixin
        private OutputOptions output = new OutputOptions();

        @Override
        public Exit run(Terminal terminal) {
            output.open(terminal)
                    .accept(
                            switch (format) {
                                case TEXT, JSON -> Profiles.schema();
                                case CSV, MARKDOWN -> ProfileAnswers.keys().render(format);
                            });
            return Exit.DONE;
        }
    }
}
