package org.wireplan.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.plan.Policy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.LimitCheck;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SingleCopy;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Schedule;

/** A library with its knobs set. Immutable. Give it to {@code Planner.with}. */
public final class LibraryPolicy implements Policy {
    /** The library's own variables are all named, since any of them may matter. */
    private static final int MOST_OTHER_NAMES = 5;

    private final Library library;
    private final KnobValues knobs;
    private final Rules rules;

    LibraryPolicy(Library library, KnobValues knobs) {
        this.library = library;
        this.knobs = knobs;
        this.rules = library.rules(knobs);
    }

    /** Throws an {@code InputException} for a name or a value that the library would not take. */
    public LibraryPolicy with(String knob, String value) {
        return new LibraryPolicy(library, knobs.with(knob, value));
    }

    /** A later setting replaces an earlier one. All problems are reported at once, and a file's other variables are {@linkplain #notes noted}. */
    public LibraryPolicy with(List<KnobSetting> settings) {
        return new LibraryPolicy(library, knobs.with(settings));
    }

    /** With the variables of a run. Those that its rules do not read are passed over. */
    public LibraryPolicy under(Map<String, String> variables) {
        return with(variables.entrySet().stream()
                .filter(variable -> knobs.reads(variable.getKey()))
                .map(variable -> new KnobSetting(variable.getKey(), variable.getValue(), "", true))
                .toList());
    }

    /** As programs call the library for a goal, unless a knob says otherwise: a stream of sends does not block. */
    public LibraryPolicy calledFor(Goal goal) {
        return withUnlessGiven(rules.usage(goal));
    }

    /** Whose choices it follows. */
    public Library library() {
        return library;
    }

    /** The values that were set, by the knobs' listed names. */
    public Map<String, String> settings() {
        return knobs.given();
    }

    @Override
    public Operation prepare(Operation op) {
        return rules.prepare(op);
    }

    /** Sentences on the library's set-up on this machine, and on the variables that were passed over. */
    public List<String> notes(HardwareProfile machine) {
        List<String> notes = new ArrayList<>(rules.notes(machine));
        Map<Boolean, List<String>> skipped =
                knobs.skipped().stream().distinct().collect(Collectors.partitioningBy(knobs::isTheLibrarys));
        List<String> others = skipped.getOrDefault(false, List.of());
        List<String> named = new ArrayList<>(skipped.getOrDefault(true, List.of()));
        named.addAll(others.subList(0, Math.min(others.size(), MOST_OTHER_NAMES)));
        if (!named.isEmpty()) {
            notes.add("Not modelled for " + library + ", so passed over: " + String.join(", ", named)
                    + (others.size() > MOST_OTHER_NAMES
                            ? " and " + (others.size() - MOST_OTHER_NAMES) + " more of other programs."
                            : "."));
        }
        return notes;
    }

    /** The knobs that can change its choices on this machine, and that exist in its version. */
    public List<Knob<?>> knobsOn(HardwareProfile machine) {
        return library.knobs().stream()
                .filter(knob -> rules.offers(knob, machine))
                .toList();
    }

    /** This policy with the settings without which the library would ignore the others. */
    public LibraryPolicy withRequired() {
        return withUnlessGiven(rules.required());
    }

    private LibraryPolicy withUnlessGiven(Map<String, String> values) {
        LibraryPolicy all = this;
        for (Map.Entry<String, String> setting : values.entrySet()) {
            all = settings().containsKey(setting.getKey()) ? all : all.with(setting.getKey(), setting.getValue());
        }
        return all;
    }

    /** Sentences on the version and the layers that its choices on this machine are those of. */
    public List<String> premises(HardwareProfile machine) {
        return rules.premises(machine);
    }

    @Override
    public String name() {
        return library.toString();
    }

    @Override
    public Optional<CollectivePolicy> collectives() {
        return rules.collectives();
    }

    @Override
    public Choice choose(Operation op, HardwareProfile machine) {
        return choose(op, machine, rules::pick);
    }

    @Override
    public Choice carry(Operation op, HardwareProfile machine) {
        return choose(op, machine, rules::carry);
    }

    private Choice choose(Operation op, HardwareProfile machine, Function<SizeQuery, Pick> rule) {
        SizeQuery query = new SizeQuery(op, machine);
        try {
            if (op.kind() == OperationKind.PUT_SIGNAL) {
                throw new Refusal("Wireplan knows of no put with a signal in " + library);
            }
            if (op.kind().isCollective()) {
                throw new Refusal("a collective has an algorithm, and no one protocol");
            }
            Pick pick = rule.apply(query);
            LimitCheck.check(pick, query);
            Schedule schedule = new Schedule(pick.protocol(), pick.family(), registered(pick, query), 0, true);
            return new Choice(Optional.of(schedule), pick.rule(), query.holdsUpTo());
        } catch (Refusal refusal) {
            return new Choice(Optional.empty(), refusal.reason(), query.holdsUpTo());
        }
    }

    /** A library's flow gets its registrations as the catalogue's do, which assumes a registration cache. */
    private static Flow registered(Pick pick, SizeQuery query) {
        Operation op = query.op();
        if (op.peer() == Peer.SELF) {
            return pick.flow();
        }
        Protocol wrapped =
                Protocol.given(pick.family() + "/" + pick.protocol(), op.kind(), SingleCopy.in(pick.flow(), query));
        // The catalogue sends nothing for an empty put, but a library may.
        return new SizeQuery(op.withSize(Math.max(op.sizeBytes(), op.unitBytes())), query.profile()).flowOf(wrapped);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LibraryPolicy that
                && library == that.library
                && settings().equals(that.settings());
    }

    @Override
    public int hashCode() {
        return Objects.hash(library, settings());
    }
}
