package org.wireplan.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Role;
import org.wireplan.profile.Nic;

/** Steps, and what each waits for. */
public sealed interface Flow permits Step, Then, Enclosing, Collective {

    Step firstStep();

    Step lastStep();

    /** This flow with each step replaced. */
    Flow map(UnaryOperator<Step> change);

    /** This flow with its last step replaced. */
    Flow mapLast(UnaryOperator<Step> change);

    /** Every step, once, in order. */
    default List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        map(step -> {
            steps.add(step);
            return step;
        });
        return steps;
    }

    /** Whether it stalls unless the target's CPU takes part. */
    default boolean needsTarget() {
        return steps().stream().anyMatch(step -> step.who() == Role.TARGET || step.isMessage());
    }

    /** Whether it pins or attaches a buffer. */
    default boolean registers() {
        return steps().stream()
                .anyMatch(step -> step.action() instanceof Action.Register register && !register.cached());
    }

    /** Whether its messages each carry many operations of a batch. */
    default boolean aggregates() {
        return steps().stream()
                .anyMatch(step -> step.action() instanceof Action.Message message && message.addressed());
    }

    /** Who applies its atomics to the target's memory, if it has any. {@code nic} is that on the way to the peer. */
    default Optional<AtomicDomain> atomicDomain(Nic nic) {
        for (Step step : steps()) {
            if (step.action() instanceof Action.Atomic) {
                return Optional.of(nic.drivenByCpu() ? AtomicDomain.CPU : AtomicDomain.NIC);
            }
            if (step.action() instanceof Action.Reduce reduce && reduce.into().role() == Role.TARGET) {
                return Optional.of(AtomicDomain.CPU);
            }
        }
        return Optional.empty();
    }

    /** Whether it is a barrier or a collective, and so not between two ranks. */
    default boolean isAmongAll() {
        return this instanceof Collective;
    }

    default Role starter() {
        return firstStep().who();
    }

    /** {@code next} starts when its rank sees this flow end: its own step complete, or the other's message arrive. */
    default Flow then(Flow next) {
        return Then.of(this, lastStep().who() == next.starter() ? Until.COMPLETED : Until.ARRIVED, next);
    }

    /** {@code next} starts as soon as this flow's last item is posted. */
    default Flow thenAtOnce(Flow next) {
        return Then.of(this, Until.POSTED, next);
    }

    /** Marks the end of the last step: its arrival if it is a message, and otherwise its completion. */
    default Flow reaching(Milestone... milestones) {
        return mapLast(step -> step.at(step.isMessage() ? Until.ARRIVED : Until.COMPLETED, milestones));
    }
}
