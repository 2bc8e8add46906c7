package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.List;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;

/** Each of the target's small blocks is an inline write of its own. */
final class InlineBlocks implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        Rdma.need(request);
        Limit limit = new Limit("nic.inject_limit", request.machine().nic().injectLimitBytes(), 0)
                .and(Limit.maxMessage(request, 0));
        Place descriptor = Place.descriptor(ORIGIN);
        Flow load = Copies.copy(request, request.user(ORIGIN), descriptor).reaching(Milestone.SOURCE_FREE);
        return ways(request, limit, load.then(Rdma.delivering(request, descriptor)));
    }

    /** Runs {@code body} on each of the target's blocks, if they fit the limit. */
    static List<Way> ways(Request request, Limit limit, Flow body) {
        request.appliesIf(!request.isContiguous(TARGET), "the target is contiguous");
        long block = request.op().target().layout().blockStart(1);
        if (!request.isRefused() && block > limit.room()) {
            request.refuse(new Reason.OverLimit(block, limit.headerBytes(), limit.key(), limit.bytes()));
        }
        return request.isRefused()
                ? List.of()
                : Way.only(new Pipeline(
                        new Cut(limit.room(), Cut.ANY, 1),
                        request.machine().nic().queueDepth(),
                        body));
    }
}
