package org.wireplan.schedule;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;

/**
 * One way to carry one operation.
 *
 * @param protocol the protocol's id, or a library's own name for it
 * @param fragmentBytes the fragment size that was chosen for it, or 0 if there was no choice
 * @param ownBuffers it brings a library's buffers and active-message limits, so the profile's do not bind it
 */
public record Schedule(String protocol, Family family, Flow flow, long fragmentBytes, boolean ownBuffers) {
    private static final int ALL_MILESTONES = 0b111;

    public Schedule {
        if (!flow.isAmongAll()) {
            if (flow.starter() != Role.ORIGIN) {
                throw new IllegalArgumentException(protocol + " starts at the target, which knows of nothing yet");
            }
            if (marked(protocol, flow) != ALL_MILESTONES) {
                throw new IllegalArgumentException(protocol + " must mark source free, delivered and complete");
            }
        }
    }

    public Schedule withFlow(Flow other) {
        return new Schedule(protocol, family, other, fragmentBytes, ownBuffers);
    }

    /** Who applies its atomics, where the machine has two domains that must not meet. */
    public Optional<AtomicDomain> atomicDomain(Operation op, HardwareProfile machine) {
        return op.kind().reduces() && machine.nic().isOwnAtomicDomain()
                ? flow.atomicDomain(machine.towards(op.peer()).nic())
                : Optional.empty();
    }

    /**
     * The flow as a goal counts it. Local completion includes issuing, so there a source that the origin copies out is
     * free only once the origin has made the post that follows.
     */
    public Flow flowFor(Goal goal) {
        if (goal != Goal.LOCAL) {
            return flow;
        }
        List<Step> steps = new ArrayList<>(flow.steps());
        int copy = -1;
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            boolean own = step.who() == Role.ORIGIN;
            if (own && !step.action().isPosted()) {
                copy = step.marks(Milestone.SOURCE_FREE) ? i : copy;
                continue;
            }
            if (own && copy >= 0) {
                steps.set(copy, steps.get(copy).without(Set.of(Milestone.SOURCE_FREE)));
                steps.set(i, step.at(Until.POSTED, Milestone.SOURCE_FREE));
            }
            copy = -1;
        }
        Iterator<Step> changed = steps.iterator();
        return flow.map(step -> changed.next());
    }

    /** The milestones that a flow marks, one bit each. */
    private static int marked(String protocol, Flow flow) {
        if (flow instanceof Step step) {
            return marked(protocol, step);
        }
        if (flow instanceof Then then) {
            return marked(protocol, then.first()) | marked(protocol, then.next());
        }
        return marked(protocol, ((Enclosing) flow).body());
    }

    private static int marked(String protocol, Step step) {
        int milestones = 0;
        for (int i = 0; i < step.marks().size(); i++) {
            Step.Mark mark = step.marks().get(i);
            boolean seen = step.isVisible(mark.moment(), Role.ORIGIN)
                    || (step.action() instanceof Action.Read read && read.counted() && mark.moment() != Until.POSTED)
                    || (mark.milestone() == Milestone.COMPLETE && step.isVisible(mark.moment(), Role.TARGET));
            if (mark.milestone() != Milestone.DELIVERED && !seen) {
                throw new IllegalArgumentException(
                        protocol + " marks " + mark.milestone() + " at a moment that the origin cannot see");
            }
            milestones |= bit(mark.milestone());
        }
        return milestones;
    }

    private static int bit(Milestone milestone) {
        return switch (milestone) {
            case SOURCE_FREE -> 1;
            case DELIVERED -> 2;
            case COMPLETE -> 4;
        };
    }
}
