package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import org.wireplan.layout.Layout;
import org.wireplan.operation.Role;
import org.wireplan.profile.ActiveMessages;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Nic;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** What all active messages share: their header, their limits, and telling the target its layout. */
record Messages(Request request, ActiveMessages am) {
    /** Lets a recipe that has been refused for want of {@code am} go on to find its other reasons. */
    private static final ActiveMessages UNBOUNDED = new ActiveMessages(0, BySize.of(0), Cut.ANY, Cut.ANY, Cut.ANY);

    static Messages of(Request request) {
        ActiveMessages am = request.need(request.machine().am(), "am");
        Messages messages = new Messages(request, am == null ? UNBOUNDED : am);
        if (!messages.canSignal()) {
            request.refuse(new Reason.OverLimit(
                    0,
                    messages.am.headerBytes(),
                    "nic.max_message",
                    request.machine().nic().maxMessageBytes()));
        }
        return messages;
    }

    /** Whether the NIC can send a message that is all header. */
    boolean canSignal() {
        return am.headerBytes() <= request.machine().nic().maxMessageBytes();
    }

    Step signal(Role who) {
        return Step.signal(who, am.headerBytes());
    }

    Step carry(Place from, Place to) {
        return Step.message(from, to, am.headerBytes());
    }

    /**
     * Tells the other rank that {@code transfer} is done. Packets keep their order, so the message can follow a lone
     * write at once; otherwise it waits for the completions.
     */
    Flow announced(Flow transfer) {
        Step signal = signal(transfer.starter());
        return transfer instanceof Step step && step.action() instanceof Action.Write
                ? transfer.thenAtOnce(signal)
                : transfer.then(signal);
    }

    Limit inline(long extraBytes) {
        Nic nic = request.machine().nic();
        String key =
                nic.sendInjectLimitBytes() == nic.injectLimitBytes() ? "nic.inject_limit" : "nic.send_inject_limit";
        return new Limit(key, nic.sendInjectLimitBytes(), am.headerBytes() + extraBytes).and(single(extraBytes));
    }

    /** Of a message that is no fragment, and needs no buffer at its sender. It can land in the receive queue itself. */
    Limit single(long extraBytes) {
        Limit limit = new Limit("am.medium_limit", am.mediumLimitBytes(), 0);
        return (request.machine().host().buffers() == null
                        ? limit
                        : limit.and(Copies.bounce(request, TARGET).size()))
                .and(Limit.maxMessage(request, am.headerBytes() + extraBytes));
    }

    Limit medium(long extraBytes) {
        return single(extraBytes).and(Copies.bounce(request, TARGET).size());
    }

    Limit inPlace(long extraBytes) {
        return new Limit("am.long_limit", am.longLimitBytes(), 0)
                .and(Limit.maxMessage(request, am.headerBytes() + extraBytes));
    }

    /** The bytes that the target's layout adds to the header of each request. */
    long descriptionInHeader() {
        Layout layout = request.user(TARGET).layout(request.op());
        long bytes = descriptionBytes();
        boolean fits = am.headerBytes() + bytes <= request.machine().nic().sendInjectLimitBytes();
        return layout.blockBytes().isPresent() || fits ? bytes : 0;
    }

    /** A request to the target, with its layout in the header if it goes there. */
    Step describing(Step message) {
        long bytes = descriptionInHeader();
        if (bytes == 0) {
            return message;
        }
        long maxMessage = request.machine().nic().maxMessageBytes();
        if (am.headerBytes() + bytes > maxMessage) {
            request.refuse(new Reason.OverLimit(bytes, am.headerBytes(), "nic.max_message", maxMessage));
        }
        return message.describing(bytes);
    }

    /** {@code flow}, led by a description that is too long for a header, in as many medium messages as it takes. */
    Flow afterDescription(Flow flow) {
        long bytes = descriptionBytes();
        if (bytes == 0 || descriptionInHeader() > 0) {
            return flow;
        }
        Copies.Pool pool = Copies.bounce(request, ORIGIN);
        Flow piece = Step.copy(Place.of(ORIGIN, Place.Buffer.DESCRIPTION), pool.place())
                .then(carry(pool.place(), Place.bounce(TARGET)))
                .then(Step.copy(Place.bounce(TARGET), Place.of(TARGET, Place.Buffer.DESCRIPTION)))
                .then(signal(TARGET));
        Cut cut = Cut.bytes(medium(0).largestFragment(request));
        return new Description(bytes, new Pipeline(cut, pool.window(), piece)).then(flow);
    }

    /** The receiver of a send knows its own layout. */
    private long descriptionBytes() {
        return request.op().kind() == OperationKind.SEND || request.isContiguous(TARGET)
                ? 0
                : request.op().target().layout().descriptionBytes();
    }
}
