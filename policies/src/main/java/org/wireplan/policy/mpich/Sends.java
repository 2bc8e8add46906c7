package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.MATCH;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.Optional;
import org.wireplan.operation.RegistrationState;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** Sends over a provider that matches tags. A message lands in the posted buffer; what lies below that is unseen. */
final class Sends {
    private static final long FIRST_STRIPE_BYTES = 2048;
    static final long CONTROL_BYTES = 72;
    private static final int MOST_NICS = 8;

    private final Provider provider;
    private final SizeQuery query;
    private final KnobValues knobs;
    private final Primitives moves;

    Sends(Provider provider) {
        this.provider = provider;
        this.query = provider.query();
        this.knobs = provider.knobs();
        this.moves = new Primitives(query);
    }

    Pick pick() {
        long inject = provider.nic().sendInjectLimitBytes();
        if (knobs.get(MpichKnobs.INJECT) && !knobs.get(MpichKnobs.SYNC) && query.atMost(inject)) {
            Place outbox = moves.outbox(SOURCE, inject);
            Place to = landing(moves.isLate());
            Flow flow = moves.isEmptyGpuSend()
                    ? Primitives.emptySend(0)
                    : unpacked(moves.copy(SOURCE, outbox).then(Step.message(outbox, to, 0)), to);
            return new Pick(
                    "send_inject",
                    Family.INJECT,
                    flow,
                    query.size() + " is within the provider's inject size, " + inject);
        }
        long eager = knobs.get(MpichKnobs.EAGER) < 0 ? provider.maxMessageBytes() : knobs.get(MpichKnobs.EAGER);
        if (query.atMost(eager)) {
            return data(moves.isLate());
        }
        Optional<Pick> chunked = provider.version().isFive() ? new Rendezvous(provider).data() : Optional.empty();
        Pick data = chunked.orElseGet(() -> data(false));
        Flow flow =
                Step.signal(ORIGIN, 0).then(MATCH).then(Step.signal(TARGET, 0)).then(data.flow());
        return new Pick(
                chunked.map(Pick::protocol).orElse("send_rndv"),
                data.family(),
                flow,
                query.size() + " is over " + MpichKnobs.EAGER.name() + ", " + eager + "; "
                        + chunked.map(Pick::rule).orElse("the data then goes by " + data.protocol()));
    }

    private Pick data(boolean late) {
        if (provider.version().isFive()) {
            return whole(late);
        }
        if (needsStaging()
                && query.inGpu(ORIGIN)
                && knobs.get(MpichKnobs.GPU_PIPELINE)
                && query.atLeast(knobs.get(MpichKnobs.GPU_PIPELINE_FROM))) {
            Flow chunk = moves.buffered(SOURCE, Place.bounce(ORIGIN), 0);
            Cut cut = Cut.bytes(Math.min(knobs.get(MpichKnobs.GPU_CHUNK), provider.maxMessageBytes()));
            Flow flow = Step.signal(ORIGIN, 0).thenAtOnce(moves.receive(end -> Primitives.each(cut, chunk.then(end))));
            return new Pick(
                    "send_gpu_pipeline",
                    Family.PACK,
                    flow,
                    reaches(MpichKnobs.GPU_PIPELINE_FROM.name(), knobs.get(MpichKnobs.GPU_PIPELINE_FROM)));
        }
        int nics = Math.min(MOST_NICS, query.machine().link().rails());
        long stripeFrom = Math.max(knobs.get(MpichKnobs.STRIPE_FROM), FIRST_STRIPE_BYTES + nics);
        if (knobs.get(MpichKnobs.STRIPING) == 1 && nics > 1 && query.atLeast(stripeFrom)) {
            return pulled("send_striped", FIRST_STRIPE_BYTES, nics, reaches(MpichKnobs.STRIPE_FROM.name(), stripeFrom));
        }
        long most = provider.maxMessageBytes();
        return query.atLeast(most)
                ? pulled("send_huge", most, 1, reaches("the provider's largest message", most))
                : whole(late);
    }

    private Pick whole(boolean late) {
        Nic.Iov iov = provider.nic().iov();
        int gather = iov == null || knobs.get(MpichKnobs.GATHER) == 0 ? 1 : iov.originBlocks();
        boolean inPlace = !needsStaging() && query.atMostBlocks(ORIGIN, gather);
        Place to = landing(late);
        Place packed = moves.temporary(ORIGIN);
        Flow sent =
                inPlace ? Primitives.inPlace(to, 0) : moves.copy(SOURCE, packed).then(Step.message(packed, to, 0));
        Flow flow = unpacked(sent, to);
        if (knobs.get(MpichKnobs.SYNC)) {
            flow = flow.then(Step.signal(TARGET, 0).reaching(SOURCE_FREE));
        }
        if (!inPlace) {
            return new Pick(
                    "send_pack",
                    Family.PACK,
                    flow,
                    needsStaging()
                            ? "the provider cannot take this memory, so it is staged"
                            : "the data has more than the provider's " + gather + " blocks to a send");
        }
        return query.contiguous(ORIGIN)
                ? new Pick(
                        "send_normal",
                        Family.ZCOPY,
                        flow,
                        "the data is contiguous, not injected, and under every threshold"
                                + (to.equals(WINDOW) ? "" : "; the receiver copies it out of a temporary"))
                : new Pick(
                        "send_iov",
                        Family.IOV,
                        flow,
                        "the data has at most the provider's " + gather + " blocks to a send");
    }

    /** The first bytes are sent, and the receiver reads the rest. */
    private Pick pulled(String protocol, long firstBytes, int nics, String rule) {
        boolean inPlace = !needsStaging() && query.contiguous(ORIGIN);
        Place from = inPlace ? SOURCE : moves.temporary(ORIGIN);
        Place to = landing(moves.isLate());
        Flow first = Step.signal(ORIGIN, CONTROL_BYTES).thenAtOnce(new Part(0, firstBytes, Step.message(from, to, 0)));
        Flow flow = inPlace ? first : moves.copy(SOURCE, from).then(first);
        flow = moves.isLate() ? flow.then(MATCH) : flow;
        if (!query.atMost(firstBytes)) {
            flow = flow.then(new Part(
                    firstBytes, Cut.ANY, Primitives.striped(Step.read(from, to), nics, provider.maxMessageBytes())));
        }
        Flow ack = Step.signal(TARGET, CONTROL_BYTES);
        return new Pick(
                protocol,
                inPlace ? Family.ZCOPY : Family.PACK,
                unpacked(flow, to).then(inPlace ? ack.reaching(SOURCE_FREE) : ack),
                rule);
    }

    /** A receive buffer that the NIC cannot fill as it stands is filled from a temporary. */
    private Place landing(boolean late) {
        if (late) {
            return Place.of(TARGET, Place.Buffer.UNEXPECTED);
        }
        boolean direct = provider.usable(TARGET)
                && query.contiguous(TARGET)
                && query.op().target().pinning() == RegistrationState.REGISTERED;
        return direct ? WINDOW : moves.temporary(TARGET);
    }

    private Flow unpacked(Flow arrived, Place to) {
        return moves.unpacked(arrived.then(MATCH), to);
    }

    private boolean needsStaging() {
        return !provider.usable(ORIGIN)
                || (query.inGpu(ORIGIN)
                        && knobs.get(MpichKnobs.MR_HMEM) != 0
                        && !query.atLeast(knobs.get(MpichKnobs.GPU_DIRECT_FROM)));
    }

    private String reaches(String what, long bytes) {
        return query.size() + " reaches " + what + ", " + bytes;
    }
}
