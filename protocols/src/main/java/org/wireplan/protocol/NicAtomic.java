package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.Elements;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** The target's NIC applies the operation, and its CPU takes no part. */
enum NicAtomic implements Recipe {
    /** One descriptor, on the user's host buffers. */
    DIRECT,
    /** One descriptor, with the values that the NIC cannot take as they are copied on the way. */
    STAGED,
    /** As many descriptors as the NIC's limits make it take. */
    SPLIT;

    @Override
    public List<Way> ways(Request request) {
        Operation op = request.op();
        Elements elements = op.elements();
        Nic nic = request.machine().nic();
        Nic.Atomics atomics = request.need(nic.atomics(), "nic.atomics");
        if (atomics == null) {
            return List.of();
        }
        if (!atomics.supports(elements.datatype(), elements.op())) {
            request.refuse(new Reason.NoAtomic(elements.datatype(), elements.op()));
        }
        long countBytes = Math.min(atomics.maxCount(), Operation.MAX_BYTES) * op.unitBytes();
        Limit limit = Limit.maxMessage(request, op.compares() ? (nic.maxMessageBytes() + 1) / 2 : 0);
        long most = Math.min(Math.min(countBytes, orderedBytes(request)), limit.largestFragment(request));
        long inlineBytes = Math.max(op.unitBytes(), nic.injectLimitBytes());
        boolean inline = (this == SPLIT && most <= inlineBytes) || request.fits(inlineBytes);
        boolean outside = !inline && op.origin().pinning() == RegistrationState.OUTSIDE;
        boolean stagesOperand = request.isInGpu(ORIGIN) || outside || !request.isContiguous(ORIGIN);
        boolean stagesResult = op.kind().fetches() && (outside || Copies.isInGpu(request, Operands.USER_RESULT));
        if (this == DIRECT) {
            request.needContiguous(ORIGIN);
            request.require(!request.isInGpu(ORIGIN), "the operand is in GPU memory");
            request.require(!stagesResult || outside, "the result is in GPU memory");
            request.require(!outside, Reach.outside(ORIGIN));
        } else if (this == STAGED) {
            request.appliesIf(stagesOperand || stagesResult, "the NIC can take the values as they are");
        }
        if (request.isRefused()) {
            return List.of();
        }
        Copies.Pool pool = stagesOperand || stagesResult
                ? Copies.pool(request, stagesOperand ? request.user(ORIGIN) : Operands.USER_RESULT)
                : null;
        Flow body = body(
                request,
                Operands.in(request, stagesOperand && pool != null ? pool.place() : null),
                stagesResult && pool != null ? pool.place().holding(Place.Content.RESULT) : Operands.USER_RESULT,
                inline);
        Limit room = pool == null ? limit : limit.and(pool.size());
        Cut cut = this == SPLIT
                ? several(request, Math.min(most, room.largestFragment(request)))
                : one(request, room, countBytes, atomics);
        if (request.isRefused()) {
            return List.of();
        }
        return Way.only(this == DIRECT ? body : new Pipeline(cut, pool == null ? Pipeline.OPEN : pool.window(), body));
    }

    private static Cut one(Request request, Limit room, long countBytes, Nic.Atomics atomics) {
        request.needContiguous(TARGET);
        Copies.needOneCopy(request, ORIGIN);
        room.holdAll(request);
        if (!request.fits(countBytes)) {
            Operation op = request.op();
            request.refuse(new Reason.TooManyElements(op.sizeBytes() / op.unitBytes(), atomics.maxCount()));
        }
        return Cut.bytes(Cut.ANY);
    }

    private static Cut several(Request request, long fragmentBytes) {
        long originBlocks = Copies.mostBlocks(request, ORIGIN);
        request.appliesIf(
                !request.fits(fragmentBytes) || !request.isContiguous(TARGET) || originBlocks == 1,
                "one work request can do it all");
        return new Cut(fragmentBytes, originBlocks, request.isContiguous(TARGET) ? Cut.ANY : 1);
    }

    /** The most that one descriptor may hold, since the NIC keeps the caller's orders only up to a size. */
    private long orderedBytes(Request request) {
        Operation op = request.op();
        Set<AccessOrder> kept = EnumSet.noneOf(AccessOrder.class);
        Reason.OverLimit broken = null;
        long most = Cut.ANY;
        for (AccessOrder order : AccessOrder.values()) {
            if (op.ordering().contains(order)) {
                long limit = order.keptUpToBytes(request.machine().nic().ordering());
                most = Math.min(most, limit);
                if (this == SPLIT ? op.unitBytes() <= limit : request.fits(limit)) {
                    kept.add(order);
                } else if (broken == null) {
                    broken = new Reason.OverLimit(
                            this == SPLIT ? op.unitBytes() : op.sizeBytes(), 0, "nic.ordering." + order, limit);
                }
            }
        }
        if (broken != null) {
            request.refuse(new Reason.OutOfOrder(broken, kept));
        }
        return Math.max(op.unitBytes(), most - most % op.unitBytes());
    }

    private static Flow body(Request request, Operands operands, Place result, boolean inline) {
        boolean fetches = request.op().kind().fetches();
        Action atomic = new Action.Atomic(operands.operand(), operands.compare(), fetches ? result : null, inline);
        Step step = new Step(ORIGIN, atomic).at(Until.ARRIVED, Milestone.DELIVERED);
        Flow flow = operands.before(
                operands.staged() ? step : step.at(inline ? Until.POSTED : Until.COMPLETED, Milestone.SOURCE_FREE));
        return result.equals(Operands.USER_RESULT)
                ? flow
                : flow.then(Copies.copy(request, result, Operands.USER_RESULT));
    }
}
