package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** Messages whose payload lands at its address before the handler runs. A put's are acknowledged, a get's asked for. */
enum LongMessages implements Recipe {
    /** From one user's buffer to the other's. */
    IN_PLACE,
    /** The same for scattered data, one block to a message, so that the target needs no layout. */
    BY_BLOCK,
    /** Through staging buffers at each end that is not plain, registered host memory. */
    STAGED;

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        Limit limit =
                messages.inPlace(this == STAGED && request.source() == ORIGIN ? messages.descriptionInHeader() : 0);
        if (this != STAGED) {
            if (this == IN_PLACE) {
                request.needContiguous(ORIGIN);
                request.needContiguous(TARGET);
            }
            if (this == BY_BLOCK) {
                request.appliesIf(
                        !request.isContiguous(ORIGIN) || !request.isContiguous(TARGET), "both ends are contiguous");
            }
            long blocks = this == IN_PLACE ? Cut.ANY : 1;
            Cut cut = new Cut(limit.largestFragment(request), blocks, blocks);
            int window = request.machine().nic().queueDepth();
            List<Way> ways = new ArrayList<>(Way.only(new Pipeline(cut, window, exchange(request, messages))));
            long layouts = request.op().origin().layout().descriptionBytes() + messages.descriptionInHeader();
            if (this == BY_BLOCK
                    && request.source() == TARGET
                    && request.op().origin().layout().blockBytes().isPresent()
                    && messages.am().headerBytes() + layouts
                            <= request.machine().nic().maxMessageBytes()) {
                // Told both layouts, the target can answer one request with all the blocks.
                Flow all = new Pipeline(
                        cut,
                        window,
                        messages.carry(request.user(TARGET), request.user(ORIGIN))
                                .reaching(Milestone.DELIVERED));
                ways.add(new Way(
                        messages.afterDescription(messages.describing(Step.signal(
                                        ORIGIN,
                                        messages.am().headerBytes()
                                                + request.op().origin().layout().descriptionBytes()))
                                .then(all)),
                        0));
            }
            return request.isRefused() ? List.of() : ways;
        }
        Copies.Pool pool = Copies.staging(request, ORIGIN);
        Flow body = exchange(request, messages);
        List<Way> ways = new ArrayList<>();
        for (long fragment : limit.and(pool.size()).fragments(request)) {
            Cut cut = new Cut(fragment, Copies.mostBlocks(request, ORIGIN), Copies.mostBlocks(request, TARGET));
            ways.add(new Way(messages.afterDescription(new Pipeline(cut, pool.window(), body)), fragment));
        }
        return request.isRefused() ? List.of() : ways;
    }

    private Flow exchange(Request request, Messages messages) {
        Role source = request.source();
        Place from = onTheWire(request, source);
        Place to = onTheWire(request, source.other());
        Step message = messages.carry(from, to);
        Flow flow;
        if (from.equals(request.user(source))) {
            flow = source == ORIGIN
                    ? describing(messages, message).at(Until.COMPLETED, Milestone.SOURCE_FREE)
                    : message;
        } else {
            Step load = Copies.copy(request, request.user(source), from);
            flow = source == ORIGIN
                    ? load.reaching(Milestone.SOURCE_FREE).then(describing(messages, message))
                    : load.then(message);
        }
        if (!to.equals(request.user(source.other()))) {
            flow = flow.then(Copies.copy(request, to, request.user(source.other())));
        }
        flow = flow.reaching(Milestone.DELIVERED);
        return source == ORIGIN
                ? flow.then(messages.signal(TARGET))
                : describing(messages, messages.signal(ORIGIN)).then(flow);
    }

    private Step describing(Messages messages, Step message) {
        return this == STAGED ? messages.describing(message) : message;
    }

    private Place onTheWire(Request request, Role role) {
        boolean plain = !request.isInGpu(role)
                && request.isContiguous(role)
                && request.op().end(role).pinning() == RegistrationState.REGISTERED;
        return this != STAGED || plain ? request.user(role) : Place.of(role, Place.Buffer.STAGING);
    }
}
