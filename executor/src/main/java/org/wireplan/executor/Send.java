package org.wireplan.executor;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.interpreter.Connection;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Place;

/** A message of a cluster. If no receive is posted when it starts, it runs the schedule for a late one. */
final class Send implements OperationRun.Owner {
    final long tag;
    final Request request;

    private final Buffer source;
    private final Rank target;
    private final long data;
    private final Connection route;
    private @Nullable OperationRun run;
    private @Nullable Receive receive;
    private @Nullable Buffer payload;
    private boolean received;

    /** Throws, with nothing changed, if the message is impossible or has no schedule. */
    Send(Buffer source, Rank target, long tag, long data) {
        this.source = source;
        this.target = target;
        this.tag = tag;
        this.data = data;
        Operation op = Operation.of(OperationKind.SEND, source.sizeBytes())
                .withOrigin(source.end)
                .checked();
        if (!target.matcher.expects(source(), tag, sizeBytes())) {
            op = op.withTargetState(TargetState.READY.receivingLate(0));
        }
        route = target.cluster.routes.route(op, source(), target.number());
        request = new Request(target.cluster.progress, this::describeWait);
    }

    int source() {
        return source.owner.number();
    }

    long sizeBytes() {
        return source.sizeBytes();
    }

    Optional<Receive.Message> received() {
        return received && payload != null
                ? Optional.of(new Receive.Message(source(), tag, data, payload))
                : Optional.empty();
    }

    void startUnexpected() {
        started();
    }

    /** Its run, which waits at its match until {@link OperationRun#postReceive}. */
    private OperationRun started() {
        if (run == null) {
            run = route.lend(this, true);
            run.put(source.region(Place.user(Role.ORIGIN), route.program.costs.op));
            run.start(false);
        }
        return run;
    }

    void match(Receive taker, Buffer into) {
        receive = taker;
        payload = into;
        started().put(into.region(Place.user(Role.TARGET), route.program.costs.op));
        started().postReceive();
    }

    void refuse(Receive taker, String reason) {
        receive = taker;
        started().abort(reason);
    }

    @Override
    public void sourceFree(OperationRun ignored) {
        request.complete();
    }

    @Override
    public void delivered(OperationRun ignored) {
        target.cluster.bench.tally.bytesMoved += sizeBytes();
    }

    @Override
    public void complete(OperationRun ignored) {
        if (receive != null) {
            received = true;
            receive.landed(null);
        }
    }

    @Override
    public void ended(OperationRun ended) {
        target.matcher.forget(this);
        if (request.state() == Request.State.PENDING) {
            request.finish(Request.State.FAILED, ended.problem());
        }
        if (receive != null && !received) {
            receive.landed(ended.problem());
        }
    }

    private String describeWait() {
        return source.owner + "'s send with tag " + tag + " waits for "
                + started().describeWait();
    }
}
