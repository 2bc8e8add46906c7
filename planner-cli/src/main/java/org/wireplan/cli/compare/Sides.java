package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.wireplan.cli.option.PartOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.profile.Key;
import org.wireplan.profile.Part;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Setting;
import org.wireplan.words.Nearest;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The machines of a comparison or a report, as arguments. */
final class Sides {
    /** One machine. Its {@code label} is unique, and {@code changes} are the assignments that it was given. */
    record Side(String label, ProfileDocument document, List<String> changes) {
        Side withoutPins() {
            return new Side(label, document.withThresholds(List.of()), changes);
        }
    }

    @Parameters(
            paramLabel = "PROFILE",
            completionCandidates = ProfileOptions.Names.class,
            description = "Built-in profiles or files.")
    private List<String> listed = new ArrayList<>();

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME|FILE",
            completionCandidates = ProfileOptions.Names.class,
            description = "The same, as a flag. These come first.")
    private List<String> flagged = new ArrayList<>();

    @Mixin
    private PartOptions parts = new PartOptions();

    @Option(
            names = "--own-hosts",
            description = "Leave each built-in fabric on the host that it comes with. Default: one host for all.")
    private boolean ownHosts;

    @Option(
            names = "--set",
            paramLabel = "[SIDE:]KEY=VALUE",
            description = "Change a value on every machine, or on the one with this number or name, as in "
                    + "2:link.latency=2us. compare sets a single machine beside itself, unchanged.")
    private List<String> assignments = new ArrayList<>();

    /** Two machines or more. A single one with assignments stands for itself before and after them. */
    List<Side> load(Terminal terminal) {
        List<String> sources = sources();
        if (sources.size() == 1 && !assignments.isEmpty()) {
            return load(List.of(sources.get(0), sources.get(0)), 1, terminal);
        }
        if (sources.size() < 2) {
            throw new InputException("compare needs two profiles or more, as in: wireplan compare ib-edr efa");
        }
        return load(sources, 0, terminal);
    }

    /** One machine or more: the default one, if none is named. */
    List<Side> loadAny(Terminal terminal) {
        return load(sources().isEmpty() ? List.of(ProfileOptions.DEFAULT) : sources(), 0, terminal);
    }

    /** Says what the machines have in common beside their fabrics. Empty for a single profile. */
    Optional<String> common(List<Side> sides) {
        List<ProfileDocument> documents = sides.stream().map(Side::document).toList();
        List<String> others = parts.names().stream()
                .filter(name -> Part.of(name).filter(Part.HOST::equals).isEmpty())
                .toList();
        String with = others.isEmpty() ? "" : String.join(" and ", others);
        if (!shareAHost(documents)) {
            return Optional.of((with.isEmpty() ? "" : "All have " + with + ". ")
                    + "The hosts differ, so part of a gap may be theirs.");
        }
        if (Set.copyOf(sources()).size() < 2) {
            return Optional.empty();
        }
        String host = Part.HOST.names().stream()
                .filter(name -> shareAHost(List.of(Profiles.part(name), documents.get(0))))
                .findFirst()
                .map(name -> "the host " + name)
                .orElse("the same host");
        return Optional.of("All are on " + host + (with.isEmpty() ? "" : ", with " + with) + ".");
    }

    private static boolean shareAHost(List<ProfileDocument> machines) {
        return machines.stream()
                        .map(machine -> Stream.of(
                                        Key.HOST_COPY_BANDWIDTH, Key.HOST_COPY_PER_BLOCK, Key.HOST_PER_MESSAGE)
                                .map(key -> machine.setting(key).map(Setting::value))
                                .toList())
                        .distinct()
                        .count()
                == 1;
    }

    private List<String> sources() {
        return Stream.concat(flagged.stream(), listed.stream()).toList();
    }

    /** An assignment that names no side leaves the first {@code spared} sides as they are. */
    private List<Side> load(List<String> sources, int spared, Terminal terminal) {
        Problems problems = new Problems();
        Map<String, Supplier<ProfileDocument>> read = new HashMap<>();
        List<Supplier<ProfileDocument>> attempts = sources.stream()
                .map(source -> read.computeIfAbsent(
                        source, unused -> problems.attempt(() -> ProfileOptions.read(source, terminal))))
                .toList();
        List<ProfileDocument> given = attempts.stream().map(Supplier::get).toList();
        boolean rehosts = !ownHosts
                && !shareAHost(given)
                && sources.stream()
                        .allMatch(source ->
                                Profiles.isBuiltIn(source) && !source.strip().equalsIgnoreCase("textbook"));
        List<ProfileDocument> documents = given.stream()
                .map(each -> parts.apply(rehosts ? each.withPart(Part.USUAL_HOST) : each))
                .toList();
        List<List<String>> changes =
                changes(sources, documents.stream().map(ProfileDocument::name).toList(), spared);
        List<Side> sides = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        for (int i = 0; i < sources.size(); i++) {
            ProfileDocument document = documents.get(i).with(changes.get(i));
            String label = document.name() + (changes.get(i).isEmpty() ? "" : "*");
            sides.add(new Side(labels.add(label) ? label : label + " (" + (i + 1) + ")", document, changes.get(i)));
        }
        return sides;
    }

    private List<List<String>> changes(List<String> sources, List<String> names, int spared) {
        List<List<String>> changes = new ArrayList<>();
        sources.forEach(source -> changes.add(new ArrayList<>()));
        for (String assignment : assignments) {
            int colon = assignment.lastIndexOf(':', assignment.indexOf('='));
            String change = assignment.substring(colon + 1);
            if (colon < 0) {
                changes.subList(spared, changes.size()).forEach(side -> side.add(change));
            } else if (assignment.startsWith("all:")) {
                changes.forEach(side -> side.add(change));
            } else {
                changes.get(side(assignment.substring(0, colon), sources, names))
                        .add(change);
            }
        }
        return changes;
    }

    /** Of a machine that is there twice, the name means the last. */
    private static int side(String side, List<String> sources, List<String> names) {
        for (int i = names.size() - 1; i >= 0; i--) {
            if (List.of(Integer.toString(i + 1), names.get(i), sources.get(i)).contains(side)) {
                return i;
            }
        }
        throw new InputException("--set: there is no profile " + side + "." + Nearest.hint(side, names)
                + " Expected 1 to " + names.size() + ", or a profile's name.");
    }
}
