package org.wireplan.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;

/** One knob at one value. */
public record KnobChange(Knob<?> knob, String value) {
    /** Every value worth trying of the knobs that {@code allowed} admits. */
    private static List<KnobChange> all(List<Knob<?>> knobs, Predicate<Knob<?>> allowed) {
        List<KnobChange> candidates = new ArrayList<>();
        for (Knob<?> knob : knobs) {
            if (allowed.test(knob)) {
                knob.trials().forEach(value -> candidates.add(new KnobChange(knob, value)));
            }
        }
        return candidates;
    }

    /** Each value alone, and then each two switches, since two obstacles can stand before one gain. */
    static List<List<KnobChange>> singlyAndInPairs(
            LibraryPolicy policy, HardwareProfile machine, Predicate<Knob<?>> allowed) {
        List<KnobChange> all = all(policy.knobsOn(machine), allowed);
        List<List<KnobChange>> sets = new ArrayList<>(all.stream().map(List::of).toList());
        List<KnobChange> switches = all.stream()
                .filter(change -> change.knob.trials().size() <= 2 && change.changes(policy))
                .toList();
        for (int i = 0; i < switches.size(); i++) {
            for (KnobChange other : switches.subList(i + 1, switches.size())) {
                if (!other.knob.equals(switches.get(i).knob)) {
                    sets.add(List.of(switches.get(i), other));
                }
            }
        }
        return sets;
    }

    /** Every set of the window hints that are not given yet, the smaller sets first. */
    static List<List<KnobChange>> hintSets(LibraryPolicy policy) {
        List<List<KnobChange>> sets = new ArrayList<>(List.of(List.of()));
        for (KnobChange hint : all(policy.library().knobs(), knob -> knob.kind() == Knob.Kind.HINT)) {
            for (List<KnobChange> set : hint.changes(policy) ? List.copyOf(sets) : List.<List<KnobChange>>of()) {
                sets.add(Stream.concat(set.stream(), Stream.of(hint)).toList());
            }
        }
        return sets.stream().skip(1).sorted(Comparator.comparingInt(List::size)).toList();
    }

    static Map<String, String> settings(List<KnobChange> changes) {
        return changes.stream().collect(Collectors.toMap(change -> change.knob.name(), KnobChange::value));
    }

    /** Whether only the program's author can set it, as a promise on a window. */
    public boolean isHint() {
        return knob.kind() == Knob.Kind.HINT;
    }

    /** For a hint, the line of C that gives it. */
    public String infoCall() {
        return "MPI_Info_set(info, \"" + knob.name() + "\", \"" + value + "\");";
    }

    private boolean changes(LibraryPolicy policy) {
        return !value.equals(policy.settings().getOrDefault(knob.name(), knob.defaultValue()));
    }

    /** Empty if the values do not go with each other, or with the policy's other knobs. */
    static Optional<LibraryPolicy> applied(List<KnobChange> changes, LibraryPolicy policy) {
        try {
            return Optional.of(policy.with(changes.stream()
                    .map(change -> new KnobSetting(change.knob.name(), change.value, "", false))
                    .toList()));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return knob.name() + "=" + value;
    }
}
