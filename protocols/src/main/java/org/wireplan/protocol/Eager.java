package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** A send goes at once, and the receiver copies it out: twice, if its receive is not posted yet. */
record Eager(From from, boolean fragmented) implements Recipe {
    private static final Place UNEXPECTED = Place.of(TARGET, Place.Buffer.UNEXPECTED);

    /** Where the NIC takes the payload from. */
    enum From {
        DESCRIPTOR,
        BOUNCE_BUFFER,
        USER_BUFFER,
        USER_BLOCKS
    }

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        Limit limit = from == From.DESCRIPTOR
                ? messages.inline(0)
                : fragmented || from == From.BOUNCE_BUFFER ? messages.medium(0) : messages.single(0);
        needSource(request);
        // The sender cannot know whether the receive is posted.
        request.limit("am.unexpected_limit", messages.am().unexpectedLimitBytes(), 0);
        if (!fragmented) {
            limit.holdAll(request);
            if (!isLate(request)) {
                Copies.needOneCopy(request, TARGET);
            }
        }
        if (request.isRefused()) {
            return List.of();
        }
        Flow body = sent(request, messages).then(stored(request));
        List<Way> ways = fragmented ? fragments(request, messages, limit, body) : single(request, body);
        List<Way> received = isLate(request) ? Way.wrap(ways, flow -> flow.then(matched(request))) : ways;
        return request.isRefused() ? List.of() : received;
    }

    private void needSource(Request request) {
        if (from == From.USER_BUFFER) {
            request.needContiguous(ORIGIN);
        } else if (from == From.USER_BLOCKS) {
            Nic.Iov iov = request.need(request.machine().nic().iov(), "nic.iov");
            request.appliesIf(!request.isContiguous(ORIGIN), "the origin is contiguous, so there is no list to walk");
            if (iov != null
                    && !request.fits(request.user(ORIGIN).layout(request.op()).blockStart(iov.originBlocks()))) {
                request.refuse(new Reason.Unsuited(
                        "the origin has more blocks than nic.iov.origin (" + iov.originBlocks() + ")"));
            }
        } else if (!fragmented) {
            Copies.needOneCopy(request, ORIGIN);
        }
    }

    private List<Way> single(Request request, Flow body) {
        return Way.only(
                from == From.BOUNCE_BUFFER
                        ? new Pipeline(
                                Cut.bytes(Cut.ANY),
                                Copies.bounce(request, ORIGIN).window(),
                                body)
                        : body);
    }

    /** Once there are more fragments than the receiver has buffers, it hands each buffer back with a reply. */
    private List<Way> fragments(Request request, Messages messages, Limit limit, Flow body) {
        Copies.Pool pool = Copies.bounce(request, ORIGIN);
        long originBlocks = Copies.mostBlocks(request, ORIGIN);
        long targetBlocks = isLate(request) ? Cut.ANY : Copies.mostBlocks(request, TARGET);
        boolean byBlock = Math.min(originBlocks, targetBlocks) == 1;
        List<Way> ways = new ArrayList<>();
        for (long fragment : limit.fragments(request)) {
            if (byBlock || !request.fits(fragment)) {
                boolean credited = byBlock || !request.fits((long) ((double) fragment * pool.count()));
                Flow turn = credited ? body.then(messages.signal(TARGET)) : body;
                ways.add(new Way(
                        new Pipeline(new Cut(fragment, originBlocks, targetBlocks), pool.window(), turn), fragment));
            }
        }
        request.appliesIf(request.isRefused() || !ways.isEmpty(), "the payload fits in one fragment");
        return ways;
    }

    private Flow sent(Request request, Messages messages) {
        Place user = request.user(ORIGIN);
        if (from == From.USER_BUFFER || from == From.USER_BLOCKS) {
            return messages.carry(user, Place.bounce(TARGET)).at(Until.COMPLETED, Milestone.SOURCE_FREE);
        }
        Place outbox = from == From.DESCRIPTOR ? Place.descriptor(ORIGIN) : Place.bounce(ORIGIN);
        return Copies.copy(request, user, outbox)
                .reaching(Milestone.SOURCE_FREE)
                .then(messages.carry(outbox, Place.bounce(TARGET)));
    }

    private static Flow stored(Request request) {
        return isLate(request)
                ? Step.copy(Place.bounce(TARGET), UNEXPECTED)
                : Copies.copy(request, Place.bounce(TARGET), request.user(TARGET))
                        .reaching(Milestone.DELIVERED, Milestone.COMPLETE);
    }

    private static Flow matched(Request request) {
        Step copy = Copies.copy(request, UNEXPECTED, request.user(TARGET));
        Flow whole = Copies.mostBlocks(request, TARGET) == 1 ? Copies.whole(request, copy, Mover.ENGINE, TARGET) : copy;
        return new Step(TARGET, new Action.Match()).then(whole.reaching(Milestone.DELIVERED, Milestone.COMPLETE));
    }

    private static boolean isLate(Request request) {
        return request.op().conditions().target().lateReceiveNanos().isPresent();
    }
}
