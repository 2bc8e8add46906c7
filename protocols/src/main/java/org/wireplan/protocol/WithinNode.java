package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Peer;
import org.wireplan.profile.SharedMemory;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.FirstUse;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** The ways in which CPUs copy host memory from one rank of a node to another. */
enum WithinNode implements Recipe {
    /** Two copies, through bounce buffers that both ranks have mapped. */
    BOUNCE,
    /** One copy by a system call. */
    KERNEL_COPY,
    /** One copy, once the other rank's buffer is mapped. */
    ATTACH;

    @Override
    public List<Way> ways(Request request) {
        request.appliesIf(!request.fits(0), "there is nothing to move");
        SharedMemory node = request.machine().node();
        Object section = node == null
                ? null
                : this == BOUNCE ? node.bounceBandwidth() : this == ATTACH ? node.attach() : node.kernelCopy();
        request.need(section, "node." + name().toLowerCase(Locale.ROOT));
        List<Way> ways = request.isRefused() ? List.of() : this == BOUNCE ? bounced(request) : Way.only(once(request));
        return request.isRefused() ? List.of() : ways;
    }

    /** Where the profile says how ranks of a node copy, nothing else moves the user's data in place. */
    static List<Way> withoutNic(Request request, List<Way> ways) {
        SharedMemory node = request.machine().node();
        if (request.op().peer() != Peer.NODE || node == null || !node.hasCopies()) {
            return ways;
        }
        List<Way> kept = ways.stream()
                .filter(way -> way.flow().steps().stream().noneMatch(WithinNode::needsNic))
                .toList();
        request.appliesIf(ways.isEmpty() || !kept.isEmpty(), "within a node, CPUs copy the data");
        return kept;
    }

    private static boolean needsNic(Step step) {
        return step.isMessage()
                ? step.action().reachedByNic().stream()
                        .anyMatch(place -> place.buffer() == Place.Buffer.USER || place.buffer() == Place.Buffer.PACKED)
                : step.action().isPosted() && !(step.action() instanceof Action.Atomic);
    }

    private Flow once(Request request) {
        Role driver = request.driver();
        Step copy = new Step(
                driver,
                new Action.Copy(
                        request.user(request.source()),
                        request.user(request.source().other()),
                        this == ATTACH ? Mover.ATTACHED : Mover.KERNEL));
        Flow done = driver == ORIGIN ? copy.reaching(Milestone.values()) : copy.reaching(Milestone.DELIVERED);
        Place far = request.user(driver.other());
        RegistrationState state = far.pinning(request.op());
        if (this != ATTACH || state == RegistrationState.REGISTERED) {
            return done;
        }
        request.require(state != RegistrationState.OUTSIDE, Reach.outside(far.role()));
        return new FirstUse(new Step(driver, new Action.Register(far, false))).then(done);
    }

    /** The reader hands each buffer back with a signal. */
    private static List<Way> bounced(Request request) {
        Role writer = request.source();
        Role reader = writer.other();
        Messages messages = Messages.of(request);
        Copies.Pool pool = Copies.bounce(request, writer);
        if (request.isRefused()) {
            return List.of();
        }
        Step in = new Step(writer, new Action.Copy(request.user(writer), pool.place(), Mover.BOUNCE));
        Flow out = new Step(reader, new Action.Copy(pool.place(), request.user(reader), Mover.BOUNCE));
        Step back = messages.signal(reader);
        Flow body = writer == TARGET
                ? in.then(messages.signal(writer))
                        .then(out.reaching(Milestone.values()))
                        .then(back)
                : in.reaching(Milestone.SOURCE_FREE)
                        .then(messages.signal(writer))
                        .then(out.reaching(Milestone.DELIVERED))
                        .then(request.op().kind().isOneSided() ? back.reaching(Milestone.COMPLETE) : back);
        Step ask = messages.describing(messages.signal(ORIGIN));
        boolean asks = writer == TARGET || messages.descriptionInHeader() > 0;
        List<Way> ways = new ArrayList<>();
        for (long fragment : pool.size().fragments(request)) {
            Flow pipeline = new Pipeline(Cut.bytes(fragment), pool.window(), body);
            ways.add(new Way(messages.afterDescription(asks ? ask.then(pipeline) : pipeline), fragment));
        }
        return ways;
    }
}
