package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** Operations that need no network. */
enum Local implements Recipe {
    /** Zero bytes. */
    NOTHING,
    /** The origin is its own target. */
    SELF,
    /** The driver's copy engine reaches another GPU of its node. */
    GPU_TO_GPU;

    private static final Step MATCH = new Step(ORIGIN, new Action.Match());

    @Override
    public List<Way> ways(Request request) {
        Flow flow = switch (this) {
            case NOTHING -> nothing(request);
            case SELF -> self(request);
            case GPU_TO_GPU -> gpuToGpu(request);
        };
        if (request.isRefused()) {
            return List.of();
        }
        return Way.only(
                request.driver() == ORIGIN ? flow.reaching(Milestone.values()) : flow.reaching(Milestone.DELIVERED));
    }

    private static Flow nothing(Request request) {
        request.appliesIf(request.fits(0), "there are bytes to move");
        return MATCH;
    }

    private static Flow self(Request request) {
        Operation op = request.op();
        request.appliesIf(op.peer() == Peer.SELF, "the target is another rank");
        request.appliesIf(
                op.kind() == OperationKind.SEND || op.kind() == OperationKind.PUT_SIGNAL || !request.fits(0),
                "there is nothing to move");
        if (op.touchesGpu()) {
            request.need(request.machine().gpu(), "gpu");
        }
        Mover mover = op.touchesGpu() ? Mover.ENGINE : Mover.CPU;
        if (op.conditions().target().lateReceiveNanos().isEmpty()) {
            return Copies.whole(request, new Step(ORIGIN, action(op, mover)), mover, ORIGIN, TARGET);
        }
        Place held = Place.of(TARGET, Place.Buffer.UNEXPECTED);
        Step in = new Step(ORIGIN, new Action.Copy(Place.user(ORIGIN), held, mover));
        Step out = new Step(ORIGIN, new Action.Copy(held, Place.user(TARGET), mover));
        return Copies.whole(request, in, mover, ORIGIN).then(MATCH).then(Copies.whole(request, out, mover, TARGET));
    }

    private static Action action(Operation op, Mover mover) {
        Place origin = Place.user(ORIGIN);
        Place window = Place.user(TARGET);
        if (op.kind().reduces()) {
            Place compare = op.compares() ? origin.holding(Place.Content.COMPARE) : null;
            return new Action.Reduce(origin, window, compare, op.kind().fetches() ? Operands.USER_RESULT : null, mover);
        }
        return op.kind() == OperationKind.MEMSET
                ? new Action.Fill(window, mover)
                : new Action.Copy(Place.user(op.destination().other()), Place.user(op.destination()), mover);
    }

    private static Flow gpuToGpu(Request request) {
        Gpu gpu = request.machine().gpu();
        request.appliesIf(request.op().peer() == Peer.NODE, "the target is not another rank of the same node");
        request.appliesIf(request.isInGpu(ORIGIN) && request.isInGpu(TARGET), "only one end is in GPU memory");
        request.appliesIf(!request.fits(0), "there is nothing to move");
        request.need(gpu == null ? null : gpu.peer(), "gpu.peer");
        Action copy = new Action.Copy(
                request.user(request.source()), request.user(request.source().other()), Mover.ENGINE);
        return Copies.whole(request, new Step(request.driver(), copy), Mover.ENGINE, ORIGIN, TARGET);
    }
}
