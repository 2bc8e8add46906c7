package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.Optional;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** The data of a rendezvous in MPICH 5.0. A side that is not contiguous host memory is staged, chunk by chunk. */
final class Rendezvous {
    private static final int CHUNKS_IN_FLIGHT = 10;

    private static final Place OUTBOX = Place.bounce(ORIGIN);
    private static final Place INBOX = Place.bounce(TARGET);

    private final Provider provider;
    private final SizeQuery query;
    private final Primitives moves;
    private final long chunk;
    private final boolean senderStages;
    private final boolean receiverStages;

    Rendezvous(Provider provider) {
        this.provider = provider;
        this.query = provider.query();
        this.moves = new Primitives(query);
        this.chunk = Math.min(provider.knobs().get(MpichKnobs.CHUNK), provider.maxMessageBytes());
        this.senderStages = stages(ORIGIN);
        this.receiverStages = stages(TARGET);
    }

    /** What follows the clear-to-send, or nothing where that is one ordinary send. */
    Optional<Pick> data() {
        String forced = provider.knobs().get(MpichKnobs.RENDEZVOUS);
        String because = MpichKnobs.RENDEZVOUS.name() + " says so";
        if (forced.equals("pipeline")) {
            return Optional.of(pipeline(because));
        }
        if (forced.equals("read") && !senderStages) {
            return Optional.of(read(because));
        }
        if (forced.equals("write") && !receiverStages) {
            return Optional.of(write(because));
        }
        if (forced.equals("direct") && query.atMost(provider.maxMessageBytes())) {
            return Optional.empty();
        }
        if (senderStages) {
            return Optional.of(receiverStages ? pipeline("both sides are staged") : write("only the sender is staged"));
        }
        if (receiverStages) {
            return Optional.of(read("only the receiver is staged"));
        }
        return query.atLeast(provider.maxMessageBytes())
                ? Optional.of(read("it reaches the provider's largest message"))
                : Optional.empty();
    }

    private Pick pipeline(String rule) {
        return new Pick(
                "send_rndv_pipeline",
                Family.PACK,
                chunks(moves.buffered(SOURCE, OUTBOX, 0).then(moves.copyIn().reaching(COMPLETE))),
                rule);
    }

    private Pick read(String rule) {
        Flow reads = receiverStages
                ? chunks(transport().read(SOURCE, INBOX).then(moves.copyIn().reaching(COMPLETE)))
                : provider.nic().read()
                        ? overAllNics(Step.read(SOURCE, WINDOW).at(Until.COMPLETED, DELIVERED, COMPLETE))
                        : chunks(transport().read(SOURCE, WINDOW).reaching(DELIVERED, COMPLETE));
        return new Pick(
                "send_rndv_read",
                Family.ZCOPY,
                Step.signal(ORIGIN, Sends.CONTROL_BYTES)
                        .then(reads)
                        .then(Step.signal(TARGET, Sends.CONTROL_BYTES).reaching(SOURCE_FREE)),
                rule);
    }

    private Pick write(String rule) {
        Place from = senderStages ? OUTBOX : SOURCE;
        Step write = (provider.nic().write() ? Step.write(from, WINDOW) : Step.message(from, WINDOW, 0))
                .at(Until.ARRIVED, DELIVERED);
        Flow writes = senderStages
                ? chunks(moves.copy(SOURCE, OUTBOX).then(write))
                : provider.nic().write()
                        ? overAllNics(write.at(Until.COMPLETED, SOURCE_FREE))
                        : chunks(write.at(Until.COMPLETED, SOURCE_FREE));
        Flow done = provider.nic().write()
                ? writes.then(Step.signal(ORIGIN, Sends.CONTROL_BYTES).reaching(COMPLETE))
                : writes.reaching(COMPLETE);
        return new Pick("send_rndv_write", senderStages ? Family.PACK : Family.ZCOPY, done, rule);
    }

    private Flow overAllNics(Step step) {
        int nics = query.rails(Long.MAX_VALUE, chunk);
        return nics == 1 ? chunks(step) : Primitives.striped(step, nics, chunk);
    }

    private Flow chunks(Flow body) {
        return new Pipeline(Cut.bytes(chunk), CHUNKS_IN_FLIGHT, body);
    }

    private Transport transport() {
        return new Transport(query, 0, false);
    }

    private boolean stages(Role role) {
        return query.inGpu(role) || !query.reachable(role) || !query.contiguous(role);
    }
}
