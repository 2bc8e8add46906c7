package org.wireplan.schedule;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.wireplan.operation.Role;

/** One action by one rank. */
public record Step(Role who, Action action, List<Mark> marks) implements Flow {

    /** The step's range of the payload reaches {@code milestone} at this moment of the step. */
    public record Mark(Milestone milestone, Until moment) {}

    public Step {
        marks = List.copyOf(marks);
    }

    public Step(Role who, Action action) {
        this(who, action, List.of());
    }

    /** A copy by the CPU of the rank that owns {@code from}. */
    public static Step copy(Place from, Place to) {
        return copy(from, to, Mover.CPU);
    }

    public static Step copy(Place from, Place to, Mover mover) {
        return new Step(from.role(), new Action.Copy(from, to, mover));
    }

    public static Step write(Place from, Place to) {
        return new Step(from.role(), new Action.Write(from, to, false));
    }

    public static Step read(Place from, Place to) {
        return new Step(to.role(), new Action.Read(from, to, false));
    }

    public static Step message(Place from, Place to, long headerBytes) {
        return new Step(from.role(), new Action.Message(new Action.Cargo(from, to, false), headerBytes, false, false));
    }

    /** A message with no payload. */
    public static Step signal(Role who, long headerBytes) {
        return new Step(who, new Action.Message(null, headerBytes, false, false));
    }

    /** This message, with a description of the target's layout added to its header. */
    public Step describing(long descriptionBytes) {
        if (!(action instanceof Action.Message message)) {
            throw new IllegalArgumentException("only a message has a header, not " + action);
        }
        return new Step(
                who,
                new Action.Message(
                        message.cargo(), message.headerBytes() + descriptionBytes, true, message.addressed()),
                marks);
    }

    /** This step with more marks. */
    public Step at(Until moment, Milestone... milestones) {
        if (marks.isEmpty() && milestones.length == 1) {
            return new Step(who, action, List.of(new Mark(milestones[0], moment)));
        }
        Mark[] all = new Mark[marks.size() + milestones.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = i < marks.size() ? marks.get(i) : new Mark(milestones[i - marks.size()], moment);
        }
        return new Step(who, action, List.of(all));
    }

    public boolean marks(Milestone milestone) {
        return marks.stream().anyMatch(mark -> mark.milestone() == milestone);
    }

    /** This step without its marks of these milestones. */
    public Step without(Set<Milestone> milestones) {
        return new Step(
                who,
                action,
                marks.stream()
                        .filter(mark -> !milestones.contains(mark.milestone()))
                        .toList());
    }

    public boolean isMessage() {
        return action instanceof Action.Message;
    }

    /** Whether {@code rank} can know that this step has got to {@code moment}. */
    boolean isVisible(Until moment, Role rank) {
        if (moment != Until.ARRIVED) {
            return rank == who;
        }
        return isMessage() && rank != who;
    }

    @Override
    public Step firstStep() {
        return this;
    }

    @Override
    public Step lastStep() {
        return this;
    }

    @Override
    public Step map(UnaryOperator<Step> change) {
        return change.apply(this);
    }

    @Override
    public Step mapLast(UnaryOperator<Step> change) {
        return change.apply(this);
    }
}
