package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;

import java.util.List;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** The origin reads an element, computes its new value and swaps that in if the element is unchanged, one at a time. */
final class CompareAndSwapLoop implements Recipe {
    private static final Place WANTED = Place.bounce(ORIGIN);
    private static final Place SEEN = WANTED.holding(Place.Content.COMPARE);

    @Override
    public List<Way> ways(Request request) {
        needCompareAndSwap(request);
        Copies.bounce(request, ORIGIN).size().and(Limit.maxMessage(request, 0)).largestFragment(request);
        Copies.Pool staging = request.isInGpu(ORIGIN) ? Copies.staging(request, ORIGIN) : null;
        if (staging != null) {
            staging.size().largestFragment(request);
        }
        Operands operands = Operands.in(request, staging == null ? null : staging.place());
        // Swapping a value for itself changes nothing whatever the value is, so it is an atomic read.
        Step read = new Step(ORIGIN, new Action.Atomic(SEEN, SEEN, SEEN, true));
        Step swap =
                new Step(ORIGIN, new Action.Atomic(WANTED, SEEN, SEEN, true)).at(Until.ARRIVED, Milestone.DELIVERED);
        Flow attempt = Step.copy(SEEN, WANTED)
                .then(new Step(
                        ORIGIN, new Action.Reduce(operands.operand(), WANTED, operands.compare(), null, Mover.CPU)))
                .then(operands.staged() ? swap : swap.reaching(Milestone.SOURCE_FREE));
        Flow element = operands.before(read.then(new Retry(attempt)));
        if (request.op().kind().fetches()) {
            element = element.then(Copies.copy(request, SEEN, Operands.USER_RESULT));
        }
        if (request.isRefused()) {
            return List.of();
        }
        return Way.only(new Pipeline(Cut.bytes(request.op().unitBytes()), 1, element));
    }

    /** A compare-and-swap looks only at bits, so any type of the same width will do. */
    private static void needCompareAndSwap(Request request) {
        Nic.Atomics atomics = request.need(request.machine().nic().atomics(), "nic.atomics");
        if (atomics == null) {
            return;
        }
        for (Datatype type : Datatype.values()) {
            if (type.bytes() == request.op().unitBytes() && atomics.supports(type, AtomicOp.CSWAP)) {
                return;
            }
        }
        request.refuse(new Reason.Unsuited("nic.atomics.types has no cswap for any type of "
                + 8 * request.op().unitBytes() + " bits"));
    }
}
