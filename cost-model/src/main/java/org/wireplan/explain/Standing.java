package org.wireplan.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.wireplan.profile.ProfileDocument;

/**
 * A machine's place among several.
 *
 * @param machine its index in the list that was ranked
 * @param outcome empty if it cannot do the work
 * @param behind how sure it is that it comes after the machine before it; empty for the first
 */
public record Standing(int machine, Optional<Outcome> outcome, Optional<Doubt> behind) {

    /** The fastest first, and last those that cannot do it. Ties keep their order. */
    public static List<Standing> rank(Question question, List<ProfileDocument> machines) {
        List<Standing> unranked = new ArrayList<>();
        for (ProfileDocument machine : machines) {
            unranked.add(new Standing(unranked.size(), question.on(machine.profile()), Optional.empty()));
        }
        unranked.sort(Comparator.comparingDouble(Standing::timeNanos));
        List<Standing> ranked = new ArrayList<>();
        ProfileDocument ahead = null;
        for (Standing each : unranked) {
            ProfileDocument machine = machines.get(each.machine);
            Optional<Doubt> doubt = Optional.ofNullable(ahead).map(other -> Doubt.of(question, other, machine));
            ranked.add(new Standing(each.machine, each.outcome, doubt));
            ahead = machine;
        }
        return List.copyOf(ranked);
    }

    /** Infinite if it cannot do the work. */
    public double timeNanos() {
        return Outcome.nanos(outcome);
    }

    /** Whether estimates could put it ahead of the machine before it. */
    public boolean tooCloseToCall() {
        return behind.filter(Doubt::tooCloseToCall).isPresent();
    }
}
