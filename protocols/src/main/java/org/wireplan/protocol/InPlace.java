package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.List;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** The NIC moves the data from one user's buffer to the other's, in as few descriptors as it can. */
enum InPlace implements Recipe {
    /** One block to a descriptor. A NIC with block lists leaves scattered data to {@link #LISTED}. */
    WHOLE,
    LISTED;

    @Override
    public List<Way> ways(Request request) {
        Rdma.need(request);
        boolean contiguous = request.isContiguous(ORIGIN) && request.isContiguous(TARGET);
        if (this == LISTED) {
            request.need(request.machine().nic().iov(), "nic.iov");
            request.appliesIf(!contiguous, "both ends are contiguous, so there is no list to walk");
        } else if (request.machine().nic().iov() != null) {
            request.needContiguous(ORIGIN);
            request.needContiguous(TARGET);
        }
        if (request.isRefused()) {
            return List.of();
        }
        long maxMessage = request.machine().nic().maxMessageBytes();
        Step step = step(request);
        if (contiguous && request.fits(maxMessage)) {
            return Way.only(step);
        }
        Cut cut = new Cut(maxMessage, Rdma.mostBlocks(request, ORIGIN), Rdma.mostBlocks(request, TARGET));
        Way listed = new Way(new Pipeline(cut, Pipeline.OPEN, step), 0);
        boolean bothScattered = !request.isContiguous(ORIGIN) && !request.isContiguous(TARGET);
        if (bothScattered && request.op().kind().isOneSided() && Math.max(cut.originBlocks(), cut.targetBlocks()) > 1) {
            // Where the lists are short anyway, the smaller packets of single blocks can be through the hops sooner.
            return List.of(listed, new Way(new Pipeline(new Cut(maxMessage, 1, 1), Pipeline.OPEN, step), 0));
        }
        return List.of(listed);
    }

    static Step step(Request request) {
        Step step = Rdma.delivering(request, request.user(request.driver()));
        return request.driver() == ORIGIN && Rdma.writes(request)
                ? step.at(Until.COMPLETED, Milestone.SOURCE_FREE)
                : step;
    }
}
