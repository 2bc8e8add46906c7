package org.wireplan.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.profile.BySize;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/**
 * What a profile leaves unsaid.
 *
 * @param zero the times and sizes that are zero by default
 * @param off the sections, flags and limits that are absent or off by default
 * @param missing those whose typical values would change the most choices, the weightiest first
 */
public record Omissions(List<String> zero, List<String> off, List<Missing> missing) {
    /** The built-in profile whose values stand in for missing ones. */
    public static final String TYPICAL = "ib-hdr";

    private static final int MOST_MISSING = 6;
    private static final long LARGEST_BYTES = 64 << 20;
    private static final Layout STRIDED = Layout.strided(256, 512);

    /**
     * A key or a section.
     *
     * @param changed the share of a sample of puts, gets and sends for which it would change the protocol
     */
    public record Missing(String name, String typical, double changed) {}

    public Omissions {
        zero = List.copyOf(zero);
        off = List.copyOf(off);
        missing = List.copyOf(missing);
    }

    public static Omissions of(ProfileDocument machine) {
        List<Setting> defaults =
                machine.settings().stream().filter(Omissions::isDefault).toList();
        Stream<String> switchedOff = Stream.of(Key.values())
                .flatMap(key ->
                        absentFeature(machine, key)
                                .or(() -> Optional.of(key.path()).filter(any -> isOff(machine, key)))
                                .stream());
        return new Omissions(
                defaults.stream()
                        .filter(setting ->
                                setting.value().equals(0L) || setting.value().equals(BySize.of(0)))
                        .map(setting -> setting.key().path())
                        .toList(),
                switchedOff.distinct().toList(),
                missing(machine.withThresholds(List.of())));
    }

    /** What every real machine has, and sets the thresholds of these kinds of operation, but the profile leaves out. */
    public static List<String> behindThresholds(ProfileDocument machine, List<OperationKind> kinds) {
        HardwareProfile profile = machine.profile();
        List<String> names = new ArrayList<>();
        if (profile.host().buffers() == null) {
            names.add("host.buffers");
        }
        if (!profile.nic().drivenByCpu()
                && machine.setting(Key.NIC_FETCH).filter(Omissions::isDefault).isPresent()) {
            names.add(Key.NIC_FETCH.path());
        }
        absentFeature(machine, Key.NIC_ZCOPY_LOOKUP).ifPresent(names::add);
        if (kinds.contains(OperationKind.SEND) && isOff(machine, Key.AM_UNEXPECTED_LIMIT)) {
            names.add(Key.AM_UNEXPECTED_LIMIT.path());
        }
        return names;
    }

    private static boolean isDefault(Setting setting) {
        return setting.provenance().kind() == Provenance.Kind.DEFAULT;
    }

    private static boolean isOff(ProfileDocument machine, Key key) {
        return machine.setting(key)
                .map(setting -> isDefault(setting) && (setting.value().equals(false) || key == Key.AM_UNEXPECTED_LIMIT))
                .orElse(key == Key.AM_LONG_LIMIT || key == Key.GPU_COPY_PER_BLOCK);
    }

    /** The outermost section of a key that the machine lacks. */
    private static Optional<String> absentFeature(ProfileDocument machine, Key key) {
        Set<String> present = Edit.features(machine);
        return key.features().stream()
                .filter(feature -> !present.contains(feature))
                .findFirst();
    }

    private static List<Missing> missing(ProfileDocument machine) {
        Map<String, List<Setting>> groups = Profiles.load(TYPICAL).settings().stream()
                .filter(typical -> !isDefault(typical)
                        && machine.setting(typical.key())
                                .map(Omissions::isDefault)
                                .orElse(true))
                .collect(Collectors.groupingBy(
                        typical -> absentFeature(machine, typical.key())
                                .orElse(typical.key().path()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Optional<String>> before = choices(machine);
        List<Missing> found = new ArrayList<>();
        groups.forEach((name, settings) -> {
            ProfileDocument filled = machine;
            for (Setting setting : settings) {
                filled = filled.with(setting);
            }
            List<Optional<String>> after = choices(filled);
            long changed = IntStream.range(0, before.size())
                    .filter(i -> !before.get(i).equals(after.get(i)))
                    .count();
            found.add(new Missing(name, text(name, settings), (double) changed / before.size()));
        });
        return found.stream()
                .filter(each -> each.changed() > 0)
                .sorted(Comparator.comparingDouble(Missing::changed).reversed())
                .limit(MOST_MISSING)
                .toList();
    }

    /** As YAML. */
    private static String text(String name, List<Setting> settings) {
        return settings.get(0).key().path().equals(name)
                ? settings.get(0).text()
                : settings.stream()
                        .map(setting -> setting.key().path().substring(name.length() + 1) + ": " + setting.text())
                        .collect(Collectors.joining(", ", "{", "}"));
    }

    private static List<Optional<String>> choices(ProfileDocument machine) {
        Planner planner = Planner.on(machine.profile());
        return Stream.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND)
                .flatMap(kind -> LongStream.iterate(8, size -> size <= LARGEST_BYTES, size -> 2 * size)
                        .mapToObj(size -> Operation.of(kind, size)))
                .flatMap(op -> Stream.of(op, op.withReuse(1), op.withOriginLayout(STRIDED)))
                .map(op -> planner.best(op).map(Candidate::protocol))
                .toList();
    }
}
