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
    /** Through staging buffers at each end that is not plain, registered host memory. */
    STAGED;

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        Limit limit = messages.inPlace(request.source() == ORIGIN ? messages.descriptionInHeader() : 0);
        if (this == IN_PLACE) {
            request.needContiguous(ORIGIN);
            request.needContiguous(TARGET);
            Cut cut = Cut.bytes(limit.largestFragment(request));
            int window = request.machine().nic().queueDepth();
            return request.isRefused() ? List.of() : Way.only(new Pipeline(cut, window, exchange(request, messages)));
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
            flow = source == ORIGIN ? messages.describing(message).at(Until.COMPLETED, Milestone.SOURCE_FREE) : message;
        } else {
            Step load = Copies.copy(request, request.user(source), from);
            flow = source == ORIGIN
                    ? load.reaching(Milestone.SOURCE_FREE).then(messages.describing(message))
                    : load.then(message);
        }
        if (!to.equals(request.user(source.other()))) {
            flow = flow.then(Copies.copy(request, to, request.user(source.other())));
        }
        flow = flow.reaching(Milestone.DELIVERED);
        return source == ORIGIN
                ? flow.then(messages.signal(TARGET))
                : messages.describing(messages.signal(ORIGIN)).then(flow);
    }

    private Place onTheWire(Request request, Role role) {
        boolean plain = !request.isInGpu(role)
                && request.isContiguous(role)
                && request.op().end(role).pinning() == RegistrationState.REGISTERED;
        return this == IN_PLACE || plain ? request.user(role) : Place.of(role, Place.Buffer.STAGING);
    }
}
