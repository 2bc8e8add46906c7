package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Gpu;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;

/** Many operations of a batch travel in each message, with their addresses, and one handler applies them. */
final class Aggregated implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        Operation op = request.op();
        Messages messages = Messages.of(request);
        if (op.touchesGpu()) {
            Gpu gpu = request.machine().gpu();
            request.need(gpu == null ? null : gpu.copy().perBlock(), "gpu.copy.per_block");
        }
        Limit limit = messages.medium(0);
        long eachBytes = op.sizeBytes() * (op.compares() ? 2 : 1) + Action.Message.ADDRESS_BYTES;
        long most = Math.min(op.batch(), limit.room() / eachBytes);
        if (most < 2) {
            request.refuse(new Reason.OverLimit(2 * eachBytes, limit.headerBytes(), limit.key(), limit.bytes()));
        }
        if (request.isRefused()) {
            return List.of();
        }
        Flow body = Handled.ANY_NUMBER.exchange(request, messages).map(Aggregated::addressed);
        int window = Copies.bounce(request, ORIGIN).window();
        List<Way> ways = new ArrayList<>();
        for (long count : counts(request, most)) {
            long bytes = count * op.sizeBytes();
            ways.add(new Way(new Pipeline(Cut.bytes(bytes), window, body), bytes));
        }
        return request.isRefused() ? List.of() : ways;
    }

    /** The operations in one message: each power of two, and the most that fit. */
    private static List<Long> counts(Request request, long most) {
        long forced = request.forcedFragmentBytes() / request.op().sizeBytes();
        if (request.forcedFragmentBytes() > 0) {
            request.require(
                    forced >= 1 && Math.min(forced, request.op().batch()) <= most,
                    "a message holds 1 to " + most + " of these operations");
            return request.isRefused() ? List.of() : List.of(forced);
        }
        List<Long> counts = new ArrayList<>();
        for (long count = 2; count < most; count *= 2) {
            counts.add(count);
        }
        counts.add(most);
        return counts;
    }

    private static Step addressed(Step step) {
        return step.who() == ORIGIN && step.action() instanceof Action.Message message
                ? new Step(ORIGIN, new Action.Message(message.cargo(), message.headerBytes(), true, true), step.marks())
                : step;
    }
}
