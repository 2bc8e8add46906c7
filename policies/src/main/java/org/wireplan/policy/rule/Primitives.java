package org.wireplan.policy.rule;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Place.Content;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Until;

/** The few steps that all libraries build their protocols from, with their milestones marked. */
public final class Primitives {
    public static final Place SOURCE = Place.user(ORIGIN);
    public static final Place WINDOW = Place.user(TARGET);
    public static final Place RESULT = SOURCE.holding(Content.RESULT);
    public static final Step MATCH = new Step(TARGET, new Action.Match());

    private final SizeQuery query;
    private final Operation op;

    public Primitives(SizeQuery query) {
        this.query = query;
        this.op = query.op();
    }

    /** Every fragment is issued at once. */
    public static Flow each(Cut cut, Flow body) {
        return new Pipeline(cut, Pipeline.OPEN, body);
    }

    /** Fragments that are contiguous at both ends. */
    public static Cut pieces(long mostBytes) {
        return new Cut(mostBytes, 1, 1);
    }

    /** The copy engine of {@code who} reaches the other GPU of its node. */
    public static Step gpuToGpu(Role who, Place from, Place to) {
        return new Step(who, new Action.Copy(from, to, Mover.ENGINE));
    }

    /** The target's word that it is done. */
    public static Flow ack(long headerBytes) {
        return Step.signal(TARGET, headerBytes).reaching(COMPLETE);
    }

    /** Ends a get: the origin has the data. */
    public static Flow received(Flow flow) {
        return flow.reaching(SOURCE_FREE, DELIVERED, COMPLETE);
    }

    /** A write into the window, which frees the source when it is polled if it comes straight from there. */
    public static Step write(Place from) {
        Step write = Step.write(from, WINDOW).at(Until.ARRIVED, DELIVERED).at(Until.COMPLETED, COMPLETE);
        return from.equals(SOURCE) ? write.at(Until.COMPLETED, SOURCE_FREE) : write;
    }

    /** Spreads a write or a read evenly over rails, in descriptors of at most this size. */
    public static Flow striped(Step step, int rails, long mostBytes) {
        Flow round = rails == 1 ? step : new Striped(Collections.nCopies(rails, 1.0 / rails), step);
        return each(Cut.bytes(Math.min(mostBytes, Cut.ANY / rails) * rails), round);
    }

    /**
     * Fragments of which the first has a longer header, and so less room. With a GPU they all have that header, since
     * the cost model overlaps a copy engine's work only within one pipeline.
     */
    public Flow fragments(long firstBytes, Flow first, long laterBytes, Flow later) {
        if (query.atMost(firstBytes) || op.touchesGpu()) {
            return each(Cut.bytes(firstBytes), first);
        }
        return new Part(0, firstBytes, first)
                .thenAtOnce(new Part(firstBytes, Cut.ANY, each(Cut.bytes(laterBytes), later)));
    }

    /** A copy by the CPU, or by the GPU's engine if either side is in GPU memory. */
    public Step copy(Place from, Place to) {
        Step copy = Step.copy(from, to, mover(from, to));
        return from.equals(SOURCE) ? copy.at(Until.COMPLETED, SOURCE_FREE) : copy;
    }

    /** Where a payload is copied for posting: the descriptor if this much fits, and otherwise a bounce buffer. */
    public Place outbox(Place from, long payloadRoom) {
        boolean inline = from.memory(op) == Memory.HOST && query.atMost(payloadRoom);
        return (inline ? Place.descriptor(from.role()) : Place.bounce(from.role())).holding(from.content());
    }

    /** A message whose payload is copied in, inline where the whole operation's fits, and lands in a bounce buffer. */
    public Flow buffered(Place from, long headerBytes) {
        Place outbox = outbox(from, query.machine().nic().sendInjectLimitBytes() - headerBytes);
        return buffered(from, outbox, headerBytes);
    }

    /** The same through a given buffer. A compare-and-swap's compare value goes along. */
    public Flow buffered(Place from, Place outbox, long headerBytes) {
        Place inbox = Place.bounce(from.role().other()).holding(from.content());
        if (!compares() || !from.equals(SOURCE)) {
            return copy(from, outbox).then(Step.message(outbox, inbox, headerBytes));
        }
        Place both = outbox.buffer() == Place.Buffer.DESCRIPTOR
                        && query.atMost((query.machine().nic().sendInjectLimitBytes() - headerBytes) / 2)
                ? outbox
                : Place.bounce(ORIGIN);
        return copy(from.holding(Content.COMPARE), both.holding(Content.COMPARE))
                .then(copy(from, both))
                .then(new Step(
                        ORIGIN, new Action.Message(new Action.Cargo(both, inbox, true), headerBytes, false, false)));
    }

    /** Whether this is a send of nothing from or to GPU memory, for which no library starts a copy engine. */
    public boolean isEmptyGpuSend() {
        return op.touchesGpu() && query.atMost(0);
    }

    /** A send that is only its header. */
    public static Flow emptySend(long headerBytes) {
        return Step.signal(ORIGIN, headerBytes).at(Until.POSTED, SOURCE_FREE).then(MATCH.reaching(DELIVERED, COMPLETE));
    }

    /** A message that the NIC takes straight from the origin's buffer. */
    public static Step inPlace(Place to, long headerBytes) {
        return Step.message(SOURCE, to, headerBytes).at(Until.COMPLETED, SOURCE_FREE);
    }

    /** The handler copies a put's payload out of its bounce buffer. */
    public Flow copyIn() {
        return copy(Place.bounce(TARGET), WINDOW).reaching(DELIVERED);
    }

    /** Ends a send whose data has arrived in {@code to}, and copies it out unless that is the user's buffer. */
    public Flow unpacked(Flow arrived, Place to) {
        return (to.equals(WINDOW) ? arrived : arrived.then(copy(to, WINDOW))).reaching(DELIVERED, COMPLETE);
    }

    /** Takes an eager send out of bounce buffers; with no receive posted yet, it waits in between. */
    public Flow receive(Function<Flow, Flow> arriving) {
        Place inbox = Place.bounce(TARGET);
        if (!isLate()) {
            return arriving.apply(copy(inbox, WINDOW).reaching(DELIVERED, COMPLETE));
        }
        Place waiting = Place.of(TARGET, Place.Buffer.UNEXPECTED);
        return arriving.apply(copy(inbox, waiting))
                .then(MATCH)
                .then(copy(waiting, WINDOW).reaching(DELIVERED, COMPLETE));
    }

    /** The target's CPU applies operands that it holds, and keeps the old values in {@code old} if they are wanted. */
    public Flow reduce(Place operand, Place old) {
        Place compare = compares() ? Place.bounce(TARGET).holding(Content.COMPARE) : null;
        Place kept = op.kind().fetches() ? old.holding(Content.RESULT) : null;
        return new Step(TARGET, new Action.Reduce(operand, WINDOW, compare, kept, mover(operand, WINDOW)))
                .reaching(DELIVERED);
    }

    /** The old values go back from the target's bounce buffer. */
    public Flow replyWithResult(long headerBytes) {
        Place inbox = Place.bounce(ORIGIN).holding(Content.RESULT);
        return Step.message(Place.bounce(TARGET).holding(Content.RESULT), inbox, headerBytes)
                .then(copy(inbox, RESULT).reaching(COMPLETE));
    }

    /** An atomic in the target's NIC, on operands and into a result that lie in the given kinds of buffer. */
    public Step atomic(Place operand, Place result, boolean inline) {
        Action atomic = new Action.Atomic(
                operand,
                compares() ? operand.holding(Content.COMPARE) : null,
                op.kind().fetches() ? result.holding(Content.RESULT) : null,
                inline);
        Step step = new Step(ORIGIN, atomic).at(Until.ARRIVED, DELIVERED).at(Until.COMPLETED, COMPLETE);
        return operand.equals(SOURCE) ? step.at(inline ? Until.POSTED : Until.COMPLETED, SOURCE_FREE) : step;
    }

    /** Host memory that holds a whole payload. Like the user's own, it may have to be registered first. */
    public Place temporary(Role role) {
        boolean plain = op.end(role).pinning() != RegistrationState.OUTSIDE && !op.touchesGpu();
        return Place.of(role, plain ? Place.Buffer.PACKED : Place.Buffer.UNEXPECTED);
    }

    public boolean isLate() {
        return op.conditions().target().lateReceiveNanos().isPresent();
    }

    public boolean compares() {
        return op.compares();
    }

    private Mover mover(Place from, Place to) {
        return List.of(from.memory(op), to.memory(op)).contains(Memory.GPU) ? Mover.ENGINE : Mover.CPU;
    }
}
