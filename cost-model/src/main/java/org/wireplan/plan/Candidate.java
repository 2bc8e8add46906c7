package org.wireplan.plan;

import java.util.Optional;
import org.wireplan.collective.Variant;
import org.wireplan.cost.Price;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Schedule;

/** A protocol that can be used, at its best fragment size. {@code summary} says in a few words what it does. */
public record Candidate(Schedule schedule, Price price, String summary) {
    public String protocol() {
        return schedule.protocol();
    }

    /** For a collective: its algorithm, whose name is the protocol's, and that one's parameters. */
    public Optional<Variant> variant() {
        return family() == Family.COLLECTIVE && schedule.flow() instanceof Collective collective
                ? Optional.of(collective.variant())
                : Optional.empty();
    }

    public Family family() {
        return schedule.family();
    }

    public double timeNanos() {
        return price.timeNanos();
    }

    /** Whether it stalls while the target computes, unless that has a progress thread. */
    public boolean needsTarget() {
        return schedule.flow().needsTarget();
    }
}
