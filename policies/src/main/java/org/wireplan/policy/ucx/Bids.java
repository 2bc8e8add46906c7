package org.wireplan.policy.ucx;

import static org.wireplan.policy.ucx.Transfer.Trait.RESPONSE;
import static org.wireplan.policy.ucx.Transfer.Trait.SINGLE;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.ucx.Bid.Threshold;

/** The protocols that UCX considers for a call, in its own order: the earlier wins a tie. */
final class Bids {
    private static final double SOFTWARE_ATOMIC_NANOS = 1200;

    private final Endpoint endpoint;
    private final Call call;
    private final KnobValues knobs;
    private final Threshold bcopy;
    private final Threshold zcopy;
    private final List<Bid> bids = new ArrayList<>();

    private Bids(Endpoint endpoint, Call call) {
        this.endpoint = endpoint;
        this.call = call;
        this.knobs = endpoint.knobs();
        this.bcopy = new Threshold(UcxKnobs.BCOPY_THRESH.name(), knobs.get(UcxKnobs.BCOPY_THRESH), 20);
        this.zcopy = new Threshold(UcxKnobs.ZCOPY_THRESH.name(), knobs.get(UcxKnobs.ZCOPY_THRESH), 30);
    }

    static List<Bid> of(Endpoint endpoint, Call call) {
        Bids all = new Bids(endpoint, call);
        switch (call.api()) {
            case PUT -> all.put();
            case GET -> all.get();
            case TAG_SEND, AM_SEND -> all.send();
            case ATOMIC_POST, ATOMIC_FETCH -> all.atomic();
        }
        return all.bids.stream()
                .filter(bid -> !bid.estimate().segments().isEmpty())
                .toList();
    }

    private void put() {
        double multi = endpoint.overhead("multi");
        add(UcxProtocol.PUT_AM, software(bcopy), Transfer.of(messages(), 20, endpoint.overhead("sw")));
        add(UcxProtocol.PUT_IPC, zcopy, Transfer.of(endpoint.betweenGpus(Primitive.PUT_ZCOPY, call), 0, multi));
        if (!call.remote().reachable()) {
            return;
        }
        if (isPlainHost()) {
            add(
                    UcxProtocol.PUT_SHORT,
                    Threshold.NONE,
                    Transfer.of(endpoint.quickest(Primitive.PUT_SHORT), 0, 0, SINGLE));
        }
        if (!call.local().gpu()) {
            add(UcxProtocol.PUT_BCOPY, bcopy, Transfer.of(endpoint.bulk(Primitive.PUT_BCOPY, 1, 0), 0, multi));
        }
        if (call.local().inPlace()) {
            add(UcxProtocol.PUT_ZCOPY, zcopy, Transfer.of(rails(Primitive.PUT_ZCOPY), 0, multi));
        }
    }

    private void get() {
        add(UcxProtocol.GET_AM, software(bcopy), Transfer.of(messages(), 36, endpoint.overhead("sw"), RESPONSE));
        add(UcxProtocol.GET_IPC, zcopy, Transfer.of(endpoint.betweenGpus(Primitive.GET_ZCOPY, call), 0, 0, RESPONSE));
        if (call.remote().reachable() && isPlainHost()) {
            add(UcxProtocol.GET_BCOPY, bcopy, Transfer.of(endpoint.bulk(Primitive.GET_BCOPY, 1, 0), 0, 0, RESPONSE));
        }
        if (call.remote().reachable() && call.local().inPlace()) {
            add(UcxProtocol.GET_ZCOPY, zcopy, Transfer.of(rails(Primitive.GET_ZCOPY), 0, 0, RESPONSE));
        }
    }

    private void send() {
        if (call.api() == Call.Api.TAG_SEND) {
            manyFragments(24);
            oneFragment();
        } else {
            oneFragment();
            manyFragments(8);
        }
        bids.addAll(new RendezvousBids(endpoint, call).all());
    }

    private void oneFragment() {
        Bundle inline = endpoint.quickest(Primitive.AM_SHORT);
        if (call.local().contiguous()) {
            // Only an empty message can go short from memory that the CPU cannot read.
            Estimate sizes = Estimate.over(0, call.local().gpu() ? 0 : Estimate.ANY);
            Estimate estimate = Transfer.of(inline, 8, 0, SINGLE).estimate(endpoint, call);
            bids.add(new Bid(UcxProtocol.EAGER_SHORT, inline, estimate.plus(sizes), Threshold.NONE));
        }
        add(UcxProtocol.EAGER_BCOPY, bcopy, Transfer.of(messages(), 8, endpoint.overhead("single"), SINGLE));
        if (call.local().inPlace()) {
            add(UcxProtocol.EAGER_ZCOPY, zcopy, Transfer.of(endpoint.quickest(Primitive.AM_ZCOPY), 8, 0, SINGLE));
        }
    }

    private void manyFragments(int headerBytes) {
        double multi = endpoint.overhead("multi");
        add(UcxProtocol.MULTI_BCOPY, bcopy, Transfer.of(endpoint.eager(Primitive.AM_BCOPY), headerBytes, multi));
        if (call.local().inPlace()) {
            add(UcxProtocol.MULTI_ZCOPY, zcopy, Transfer.of(endpoint.eager(Primitive.AM_ZCOPY), headerBytes, multi));
        }
    }

    private void atomic() {
        boolean fetches = call.api() == Call.Api.ATOMIC_FETCH;
        Transfer.Trait[] traits = fetches ? new Transfer.Trait[] {SINGLE, RESPONSE} : new Transfer.Trait[] {SINGLE};
        Threshold always = new Threshold("", 0, 20);
        Estimate emulated = Transfer.of(messages(), 0, endpoint.overhead("sw"), traits)
                .estimate(endpoint, call)
                .plus(Estimate.Factor.LATENCY, SOFTWARE_ATOMIC_NANOS * (fetches ? 2 : 1));
        bids.add(new Bid(UcxProtocol.ATOMIC_SOFTWARE, messages(), emulated, software(always)));
        if (call.remote().reachable()) {
            Bundle lane = endpoint.quickest(fetches ? Primitive.ATOMIC_FETCH : Primitive.ATOMIC_POST);
            UcxProtocol protocol = call.local().gpu() ? UcxProtocol.ATOMIC_STAGED : UcxProtocol.ATOMIC_OFFLOAD;
            add(protocol, always, Transfer.of(lane, 0, 0, traits));
        }
    }

    private Threshold software(Threshold otherwise) {
        return knobs.get(UcxKnobs.PREFER_OFFLOAD)
                ? new Threshold(UcxKnobs.PREFER_OFFLOAD.name(), UcxSyntax.INF, 20)
                : otherwise;
    }

    private boolean isPlainHost() {
        return call.local().contiguous() && !call.local().gpu();
    }

    private Bundle messages() {
        return endpoint.quickest(Primitive.AM_BCOPY);
    }

    private Bundle rails(Primitive primitive) {
        return endpoint.bulk(primitive, knobs.get(UcxKnobs.RMA_RAILS), 0);
    }

    private void add(UcxProtocol protocol, Threshold threshold, Transfer transfer) {
        bids.add(new Bid(protocol, transfer.lanes(), transfer.estimate(endpoint, call), threshold));
    }
}
