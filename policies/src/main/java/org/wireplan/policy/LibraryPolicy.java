package org.wireplan.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.wireplan.knob.KnobSetting;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Policy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.LimitCheck;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.protocol.Protocol;
import org.wireplan.protocol.Way;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Schedule;

/** A library with its knobs set. Immutable. Give it to {@code Planner.with}. */
public final class LibraryPolicy implements Policy {
    private static final int MOST_SKIPPED_NAMES = 5;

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

    /** Sentences on the library's set-up, and on the variables of a knob file that were passed over. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(rules.notes());
        List<String> skipped = knobs.skipped().stream().distinct().toList();
        if (!skipped.isEmpty()) {
            int named = Math.min(skipped.size(), MOST_SKIPPED_NAMES);
            notes.add(
                    "Not modelled for " + library + ", so passed over: " + String.join(", ", skipped.subList(0, named))
                            + (named < skipped.size() ? " and " + (skipped.size() - named) + " more." : "."));
        }
        return notes;
    }

    @Override
    public String name() {
        return library.toString();
    }

    @Override
    public Choice choose(Operation op, HardwareProfile machine) {
        SizeQuery query = new SizeQuery(op, machine);
        try {
            if (op.kind() == OperationKind.PUT_SIGNAL) {
                throw new Refusal("Wireplan knows of no put with a signal in " + library);
            }
            Pick pick = rules.pick(query);
            List<String> warnings = LimitCheck.warnings(pick, query);
            Schedule schedule = new Schedule(pick.protocol(), pick.family(), registered(pick, query), 0, true);
            return new Choice(Optional.of(schedule), pick.rule(), warnings, query.holdsUpTo());
        } catch (Refusal refusal) {
            return new Choice(Optional.empty(), refusal.reason(), List.of(), query.holdsUpTo());
        }
    }

    /** A library's flow gets its registrations as the catalogue's do, which assumes a registration cache. */
    private static Flow registered(Pick pick, SizeQuery query) {
        Operation op = query.op();
        if (op.peer() == Peer.SELF) {
            return pick.flow();
        }
        Protocol wrapped = Protocol.of(
                pick.family() + "/" + pick.protocol(), "", Set.of(op.kind()), request -> Way.only(pick.flow()));
        // The catalogue sends nothing for an empty put, but a library may.
        return new SizeQuery(op.withSize(Math.max(op.sizeBytes(), op.unitBytes())), query.profile()).flowOf(wrapped);
    }
}
