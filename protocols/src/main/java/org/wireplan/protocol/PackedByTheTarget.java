package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.List;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** The target is asked to pack all of a get's data. The origin reads it, and then gives the buffer back. */
final class PackedByTheTarget implements Recipe {
    private static final Place PACKED = Place.of(TARGET, Place.Buffer.PACKED);

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        Rdma.need(request);
        request.appliesIf(!request.isContiguous(TARGET), "the target is contiguous");
        Place user = request.user(ORIGIN);
        Place near = request.isContiguous(ORIGIN) ? user : Place.of(ORIGIN, Place.Buffer.PACKED);
        Flow read = new Pipeline(
                Cut.bytes(request.machine().nic().maxMessageBytes()), Pipeline.OPEN, Step.read(PACKED, near));
        Flow received = near.equals(user) ? read : read.then(Copies.repacked(request, near, user));
        Flow flow = messages.describing(messages.signal(ORIGIN))
                .then(Copies.repacked(request, request.user(TARGET), PACKED))
                .then(messages.signal(TARGET))
                .then(received.reaching(Milestone.values()))
                .then(messages.signal(ORIGIN));
        Flow all = messages.afterDescription(flow);
        return request.isRefused() ? List.of() : Way.only(all);
    }
}
