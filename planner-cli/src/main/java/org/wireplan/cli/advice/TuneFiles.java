package org.wireplan.cli.advice;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.calibrate.Calibration;
import org.wireplan.calibrate.Score;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.PartOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.OutputFile;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.tune.Tuning;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The three files that {@code tune} writes. */
final class TuneFiles {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            converter = Converters.Output.class,
            description =
                    "Write the settings for a shell to source, or - for standard output. The measurements and"
                            + " the profile go beside the file, as CSV and YAML; for a collective, the measurements and the rules.")
    private @Nullable Path script;

    @Option(
            names = "--save-measurements",
            paramLabel = "FILE",
            converter = Converters.Output.class,
            description = "Write the measurements here, as CSV.")
    private @Nullable Path measurements;

    @Option(
            names = "--save-profile",
            paramLabel = "FILE",
            converter = Converters.Output.class,
            description = "Write the fitted profile here.")
    private @Nullable Path profile;

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME|FILE",
            completionCandidates = ProfileOptions.Names.class,
            description =
                    "The profile that the fit starts from, or that short-lists a collective's algorithms. Default: tcp-10g, shm or ib-edr, by the transport.")
    private @Nullable String start;

    @Mixin
    private PartOptions parts = new PartOptions();

    @Option(names = "--force", description = "Replace the files if they exist.")
    private boolean force;

    record Target(Path path, Consumer<String> writer) {
        /** One file that cannot be written must not cost the user the others, or the answer. */
        boolean write(String what, Supplier<String> text, Answer answer, Problems problems) {
            try {
                writer.accept(text.get());
                answer.note("Wrote " + what + " to " + (path.equals(STANDARD_OUTPUT) ? "standard output" : path) + ".");
                return true;
            } catch (InputException e) {
                e.at("Could not write " + what).problems().forEach(problems::add);
                return false;
            }
        }
    }

    /** Files that have been checked. */
    record Opened(
            Optional<Target> script,
            Optional<Target> measurements,
            Optional<Target> profile,
            Optional<ProfileDocument> start) {

        /** An unfinished tuning keeps its measurements, and replaces nobody's settings. */
        Problems write(Tuning tuning, boolean interrupted, Answer answer) {
            Problems problems = new Problems();
            if (!tuning.readings().isEmpty()) {
                measurements
                        .or(() -> interrupted ? Optional.of(temporary()) : Optional.empty())
                        .filter(file -> !file.write("the measurements", tuning.readings()::csv, answer, problems))
                        .ifPresent(failed ->
                                temporary().write("the measurements", tuning.readings()::csv, answer, problems));
            }
            if (tuning.verdict() != Tuning.Verdict.UNFINISHED) {
                script.ifPresent(file -> file.write("the settings", tuning::script, answer, problems));
                if (!interrupted) {
                    profile.ifPresent(file -> {
                        try {
                            fitted(tuning, answer)
                                    .ifPresent(text -> file.write("the profile", () -> text, answer, problems));
                        } catch (InputException e) {
                            e.at("Could not fit the profile").problems().forEach(problems::add);
                        }
                    });
                }
            }
            return problems;
        }

        private Optional<String> fitted(Tuning tuning, Answer answer) {
            ProfileDocument from =
                    start.orElseGet(() -> Profiles.load(tuning.readings().nearestProfile()));
            Calibration fit = tuning.calibrate(from);
            Score.Errors errors = fit.score().errors();
            answer.field(
                    "profile_error", new Fields().put("median", errors.median()).put("max", errors.max()));
            answer.note("The profile starts from " + from.name() + ". It misses the " + errors.points()
                    + " times that it was fitted to by " + Cell.percent(errors.median()) + " at the median and "
                    + Cell.percent(errors.max()) + " at worst.");
            if (!fit.isTrusted()) {
                answer.note(
                        "That is too far off to rely on, so the profile is not written. The settings do not depend on it.");
            }
            return Optional.of(fit).filter(Calibration::isTrusted).map(trusted -> Profiles.write(trusted.document()));
        }
    }

    /** Checks the files before any slow work. Saved measurements are not saved again unless the user asks. */
    Opened open(Terminal terminal, boolean measuring) {
        Optional<Path> csv = Optional.ofNullable(measurements).or(() -> measuring ? beside("csv") : Optional.empty());
        Optional<Path> yaml = Optional.ofNullable(profile).or(() -> beside("yaml"));
        requireOneEach(Stream.of(Optional.ofNullable(script), csv, yaml), "profile");
        List<Path> inputs = terminal.inputs().all();
        return new Opened(
                Optional.ofNullable(script).map(path -> named(path, inputs, terminal)),
                csv.map(path -> measurements == null ? unnamed(path, inputs) : named(path, inputs, terminal)),
                yaml.map(path -> profile == null
                        ? unnamed(path, inputs)
                        : named(path, terminal.inputs().butNamedProfiles(), terminal)),
                start(terminal));
    }

    /** The files of a collective. The settings name the rules, which lie beside them. */
    record ForCollective(Optional<Target> script, Optional<Target> rules, Optional<Target> measurements) {}

    ForCollective openForCollective(String rulesExtension, Terminal terminal) {
        if (profile != null) {
            throw new InputException(
                    "--save-profile: a collective fits no profile. Give its measurements to wireplan calibrate.");
        }
        Optional<Path> rules = beside(rulesExtension);
        Optional<Path> csv = Optional.ofNullable(measurements).or(() -> beside("csv"));
        if (script != null && rules.isEmpty()) {
            throw new InputException(
                    "-o: the settings name a file of rules that goes beside them, so they need a file, such as tuned.sh.");
        }
        requireOneEach(Stream.of(Optional.ofNullable(script), rules, csv), "rules");
        List<Path> inputs = terminal.inputs().all();
        return new ForCollective(
                Optional.ofNullable(script).map(path -> named(path, inputs, terminal)),
                rules.map(path -> unnamed(path, inputs)),
                csv.map(path -> measurements == null ? unnamed(path, inputs) : named(path, inputs, terminal)));
    }

    Optional<ProfileDocument> start(Terminal terminal) {
        return parts.load(start, terminal);
    }

    private static void requireOneEach(Stream<Optional<Path>> files, String third) {
        List<Path> all = files.flatMap(Optional::stream)
                .map(path -> OutputFile.behindLinks(path).normalize())
                .toList();
        if (all.stream().distinct().count() < all.size()) {
            throw new InputException("The settings, the measurements and the " + third
                    + " need a file each. Give -o a name such as tuned.sh, and other names to the rest.");
        }
    }

    boolean usesStandardOutput() {
        return Stream.of(script, measurements, profile).anyMatch(STANDARD_OUTPUT::equals);
    }

    private Target named(Path path, List<Path> inputs, Terminal terminal) {
        return new Target(
                path, path.equals(STANDARD_OUTPUT) ? terminal::print : new OutputFile(path, force, inputs)::write);
    }

    private Target unnamed(Path path, List<Path> inputs) {
        return new Target(
                path, InputException.placed("Beside " + script, () -> OutputFile.unnamed(path, force, inputs))::write);
    }

    /** Nothing goes beside standard output or a device. */
    private Optional<Path> beside(String extension) {
        return Optional.ofNullable(script)
                .filter(path -> !path.equals(STANDARD_OUTPUT) && !OutputFile.isStream(path))
                .map(path -> path.resolveSibling(
                        Objects.toString(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "") + "." + extension));
    }

    private static Target temporary() {
        try {
            Path path = Files.createTempFile("wireplan-tune-", ".csv");
            return new Target(path, new OutputFile(path, true, List.of())::write);
        } catch (IOException e) {
            throw new InputException("The measurements cannot be kept: " + e.getMessage());
        }
    }
}
