package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/**
 * The target is asked to move the data by RDMA through its own bounce buffers, and unpacks, reduces or packs one
 * fragment while another is on its way. It does not know the origin's layout, so scattered data there is packed whole.
 */
final class ThroughTheTarget implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        Operation op = request.op();
        Messages messages = Messages.of(request);
        Rdma.need(request.drivenBy(TARGET));
        if (op.kind().fetches() && !request.machine().nic().write()) {
            request.refuse(new Reason.Disabled("nic.write", "false"));
        }
        request.appliesIf(op.kind().reduces() || !request.isContiguous(TARGET), "the target is contiguous");
        request.require(!op.compares(), "the compare values would have to be read too");
        if (request.isRefused()) {
            return List.of();
        }
        Place near = request.isContiguous(ORIGIN) ? request.user(ORIGIN) : Place.of(ORIGIN, Place.Buffer.PACKED);
        Copies.Pool pool = Copies.bounce(request, TARGET);
        Flow body = fragment(request, near, pool.place());
        List<Way> ways = new ArrayList<>();
        for (long fragment : pool.size().and(Limit.maxMessage(request, 0)).fragments(request)) {
            Flow all =
                    new Pipeline(new Cut(fragment, Cut.ANY, Copies.mostBlocks(request, TARGET)), pool.window(), body);
            Flow asked = messages.afterDescription(
                    messages.describing(messages.signal(ORIGIN)).then(messages.announced(all)));
            ways.add(new Way(atTheOrigin(request, near, asked), fragment));
        }
        return request.isRefused() ? List.of() : ways;
    }

    private static Flow fragment(Request request, Place near, Place buffer) {
        Place window = request.user(TARGET);
        if (request.source() == TARGET) {
            return Copies.copy(request, window, buffer).then(Step.write(buffer, near));
        }
        Place old = request.op().kind().fetches() ? buffer.holding(Place.Content.RESULT) : null;
        Step apply = request.op().kind().reduces()
                ? new Step(TARGET, new Action.Reduce(buffer, window, null, old, Copies.engineOrCpu(request, window)))
                : Copies.copy(request, buffer, window);
        Flow applied = Step.read(near, buffer).then(apply.reaching(Milestone.DELIVERED));
        return old == null ? applied : applied.then(Step.write(old, Operands.USER_RESULT));
    }

    private static Flow atTheOrigin(Request request, Place near, Flow asked) {
        Place user = request.user(ORIGIN);

        if (request.source() == TARGET) {
            Flow all = near.equals(user) ? asked : asked.then(Copies.repacked(request, near, user));
            return all.reaching(Milestone.values());
        }
        return near.equals(user)
                ? asked.reaching(Milestone.SOURCE_FREE, Milestone.COMPLETE)
                : Copies.repacked(request, user, near)
                        .reaching(Milestone.SOURCE_FREE)
                        .then(asked.reaching(Milestone.COMPLETE));
    }
}
