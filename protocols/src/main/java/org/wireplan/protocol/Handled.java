package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.schedule.Place.Content.COMPARE;
import static org.wireplan.schedule.Place.Content.RESULT;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** The data is copied into a message and out of it again, and a handler at the target does the work and replies. */
enum Handled implements Recipe {
    /** In the descriptor. */
    SHORT,
    /** In one descriptor for each of the target's blocks, so that the target needs no layout. */
    SHORT_BLOCKS,
    /** In one bounce buffer. */
    MEDIUM,
    /** In several. */
    CHUNKED,
    /** In several, but no more than the other side has buffers for, so that one request or one reply does for all. */
    STREAMED,
    /** In one or several. */
    ANY_NUMBER;

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        if (this == SHORT_BLOCKS) {
            return InlineBlocks.ways(request, messages.inline(0), exchange(request, messages));
        }
        long extra = (request.source() == ORIGIN ? messages.descriptionInHeader() : 0);
        Limit limit = this == SHORT ? messages.inline(extra) : messages.medium(extra);
        if (request.op().kind() == OperationKind.CSWAP) {
            limit = new Limit(
                    limit.key(),
                    limit.bytes(),
                    limit.headerBytes() + request.op().unitBytes());
        } else if (request.op().compares()) {
            limit = new Limit(limit.key(), limit.bytes(), (limit.bytes() + limit.headerBytes() + 1) / 2);
        }
        if (this == SHORT || this == MEDIUM) {
            limit.holdAll(request);
            Copies.needOneCopy(request, ORIGIN);
            Copies.needOneCopy(request, TARGET);
        }
        if (request.isRefused()) {
            return List.of();
        }
        Flow body = exchange(request, messages);
        if (this == SHORT || this == MEDIUM) {
            Flow flow = messages.afterDescription(
                    this == SHORT
                            ? body
                            : new Pipeline(
                                    Cut.bytes(Cut.ANY),
                                    Copies.bounce(request, ORIGIN).window(),
                                    body));
            return request.isRefused() ? List.of() : Way.only(flow);
        }
        if (this == STREAMED) {
            return streamed(request, messages, limit);
        }
        int window = Copies.bounce(request, ORIGIN).window();
        long originBlocks = Copies.mostBlocks(request, ORIGIN);
        long targetBlocks = Copies.mostBlocks(request, TARGET);
        List<Way> ways = new ArrayList<>();
        for (long fragment : limit.fragments(request)) {
            if (this == ANY_NUMBER || !request.fits(fragment) || Math.min(originBlocks, targetBlocks) == 1) {
                Cut cut = new Cut(fragment, originBlocks, targetBlocks);
                ways.add(new Way(messages.afterDescription(new Pipeline(cut, window, body)), fragment));
            }
        }
        request.appliesIf(request.isRefused() || !ways.isEmpty(), "the payload fits in one fragment");
        return request.isRefused() ? List.of() : ways;
    }

    private List<Way> streamed(Request request, Messages messages, Limit limit) {
        Copies.needOneCopy(request, ORIGIN);
        Copies.needOneCopy(request, TARGET);
        Copies.Pool pool = Copies.bounce(request, ORIGIN);
        Flow body = data(request, messages);
        List<Way> ways = new ArrayList<>();
        for (long fragment : limit.fragments(request)) {
            if (!request.fits(fragment) && request.fits(fragment * pool.count())) {
                Flow all = new Pipeline(Cut.bytes(fragment), pool.window(), body);
                Flow flow = request.source() == TARGET
                        ? messages.describing(messages.signal(ORIGIN)).then(all)
                        : all.then(messages.signal(TARGET));
                ways.add(new Way(messages.afterDescription(flow), fragment));
            }
        }
        request.appliesIf(
                request.isRefused() || !ways.isEmpty(),
                "the payload takes one fragment, or more than host.buffers.count");
        return request.isRefused() ? List.of() : ways;
    }

    /** A fragment's way from the one user's buffer to the other's. */
    private Flow data(Request request, Messages messages) {
        if (request.source() == ORIGIN) {
            return sent(request, messages).then(applied(request).reaching(Milestone.DELIVERED));
        }
        return Copies.copy(request, request.user(TARGET), outbox(TARGET))
                .then(messages.carry(outbox(TARGET), Place.bounce(ORIGIN)))
                .then(Copies.copy(request, Place.bounce(ORIGIN), request.user(ORIGIN))
                        .reaching(Milestone.DELIVERED));
    }

    /** The same, asked for or answered. */
    Flow exchange(Request request, Messages messages) {
        if (request.source() == TARGET) {
            return describing(messages, messages.signal(ORIGIN)).then(data(request, messages));
        }
        Flow applied = data(request, messages);
        if (!request.op().kind().fetches()) {
            return applied.then(messages.signal(TARGET));
        }
        Place inbox = Place.bounce(ORIGIN).holding(RESULT);
        return applied.then(messages.carry(outbox(TARGET).holding(RESULT), inbox))
                .then(Copies.copy(request, inbox, Place.user(ORIGIN).holding(RESULT)));
    }

    private Flow sent(Request request, Messages messages) {
        boolean compares = request.op().compares();
        Flow load = Copies.copy(request, request.user(ORIGIN), outbox(ORIGIN));
        if (compares) {
            load = load.then(Copies.copy(
                    request, Place.user(ORIGIN).holding(COMPARE), outbox(ORIGIN).holding(COMPARE)));
        }
        Action.Cargo cargo = new Action.Cargo(outbox(ORIGIN), Place.bounce(TARGET), compares);
        Step message = new Step(ORIGIN, new Action.Message(cargo, messages.am().headerBytes(), false, false));
        return load.reaching(Milestone.SOURCE_FREE).then(describing(messages, message));
    }

    private Step applied(Request request) {
        Place inbox = Place.bounce(TARGET);
        Place window = request.user(TARGET);
        OperationKind kind = request.op().kind();
        if (!kind.reduces()) {
            return Copies.copy(request, inbox, window);
        }
        Mover mover = Copies.engineOrCpu(request, window);
        request.require(
                this != SHORT || mover == Mover.CPU || !kind.fetches(),
                "the GPU cannot put the old values into a work request");
        Place compare = request.op().compares() ? inbox.holding(COMPARE) : null;
        Place old = kind.fetches() ? outbox(TARGET).holding(RESULT) : null;
        return new Step(TARGET, new Action.Reduce(inbox, window, compare, old, mover));
    }

    private Place outbox(Role role) {
        return this == SHORT || this == SHORT_BLOCKS ? Place.descriptor(role) : Place.bounce(role);
    }

    private Step describing(Messages messages, Step message) {
        return this == SHORT_BLOCKS ? message : messages.describing(message);
    }
}
