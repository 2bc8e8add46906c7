package org.wireplan.policy.ucx;

import static org.wireplan.policy.ucx.Estimate.Factor.LATENCY;
import static org.wireplan.policy.ucx.Estimate.Factor.LOCAL_CPU;
import static org.wireplan.policy.ucx.Estimate.Factor.LOCAL_GPU;
import static org.wireplan.policy.ucx.Estimate.Factor.REMOTE_CPU;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.ucx.Bid.Threshold;
import org.wireplan.policy.ucx.Call.End;

/** The kinds of rendezvous. Each is the sender's request to send, plus the receiver's part seen from the other side. */
final class RendezvousBids {
    private static final int PRIORITY = 60;
    private static final double ACK_NANOS = 50;
    private static final double PIPELINE_NANOS = 30;

    private final Endpoint endpoint;
    private final Call call;
    private final KnobValues knobs;
    private final List<Bid> bids = new ArrayList<>();

    RendezvousBids(Endpoint endpoint, Call call) {
        this.endpoint = endpoint;
        this.call = call;
        this.knobs = endpoint.knobs();
    }

    static long fragmentBytes(KnobValues knobs) {
        return knobs.get(UcxKnobs.FRAG_SIZE).getOrDefault("host", Estimate.ANY);
    }

    List<Bid> all() {
        if (messages().lanes().isEmpty()) {
            return List.of();
        }
        betweenGpus();
        byRead();
        add(UcxProtocol.RNDV_EMPTY, "", messages(), control(0, 0).plus(Estimate.over(0, 0)));
        byMessages(UcxProtocol.RNDV_AM_BCOPY, Primitive.AM_BCOPY);
        if (call.local().inPlace()) {
            byMessages(UcxProtocol.RNDV_AM_ZCOPY, Primitive.AM_ZCOPY);
        }
        byWrite();
        byMapping();
        return bids;
    }

    private void betweenGpus() {
        Bundle reads = endpoint.betweenGpus(Primitive.GET_ZCOPY, call);
        add(UcxProtocol.RNDV_GET_IPC, "get_zcopy", reads, acknowledged(reads));
        Bundle writes = endpoint.betweenGpus(Primitive.PUT_ZCOPY, call);
        add(UcxProtocol.RNDV_PUT_IPC, "put_zcopy", writes, readyToReceive(acknowledged(writes)));
    }

    private Estimate acknowledged(Bundle lanes) {
        return move(Transfer.of(lanes, 0, 0)).plus(control(ACK_NANOS, 0));
    }

    private void byRead() {
        if (!call.local().inPlace() || !call.remote().contiguous()) {
            return;
        }
        Bundle lanes = bulk(Primitive.GET_ZCOPY);
        Estimate read = move(Transfer.of(lanes, 0, 0));
        if (call.remote().reachable()) {
            add(UcxProtocol.RNDV_GET, "get_zcopy", lanes, acknowledged(lanes));
        }
        if (call.remote().gpu()) {
            Estimate staged = staged(read, call.remote());
            add(UcxProtocol.RNDV_GET_STAGED, "get_ppln", lanes, staged.plus(control(ACK_NANOS, 0)));
            add(UcxProtocol.RNDV_GET_PIPELINE, "get_ppln", lanes, pipeline(staged));
        }
    }

    private void byMessages(UcxProtocol protocol, Primitive primitive) {
        Bundle lanes = endpoint.eager(primitive);
        add(protocol, "am", lanes, readyToReceive(move(Transfer.of(lanes, 16, endpoint.overhead("multi")))));
    }

    private void byWrite() {
        if (!call.local().contiguous() || !call.remote().contiguous()) {
            return;
        }
        Bundle lanes = bulk(Primitive.PUT_ZCOPY);
        Estimate write = move(Transfer.of(lanes, 0, 0));
        if (call.local().reachable() && call.remote().reachable()) {
            add(UcxProtocol.RNDV_PUT, "put_zcopy", lanes, readyToReceive(acknowledged(lanes)));
        }
        if ((call.local().gpu() || call.remote().gpu()) && !lanes.isTcp()) {
            Estimate staged =
                    staged(readyToReceive(staged(write, call.local()).plus(control(ACK_NANOS, 0))), call.remote());
            add(UcxProtocol.RNDV_PUT_STAGED, "put_ppln", lanes, staged);
            add(UcxProtocol.RNDV_PUT_PIPELINE, "put_ppln", lanes, pipeline(staged));
        }
    }

    private void byMapping() {
        if (call.local().equals(End.HOST) && !call.remote().gpu()) {
            Bundle lane = new Bundle(Primitive.GET_BCOPY, endpoint.mapping(), 0);
            Transfer copy =
                    Transfer.of(lane, 0, endpoint.overhead("rkey_ptr"), Transfer.Trait.SINGLE, Transfer.Trait.MAPPED);
            add(UcxProtocol.RNDV_MAPPED, "rkey_ptr", lane, move(copy).plus(control(0, 0)));
        }
    }

    /** One fragment through a host buffer, if this end is in GPU memory. */
    private Estimate staged(Estimate transfer, End end) {
        Endpoint.GpuCopy copy = endpoint.gpuCopy();
        Estimate one = transfer.plus(Estimate.over(1, fragmentBytes(knobs)));
        return copy == null || !end.gpu()
                ? one
                : one.plus(LOCAL_CPU, copy.overhead()).plus(LOCAL_GPU, copy.transfer());
    }

    private Estimate pipeline(Estimate fragment) {
        long bytes = fragmentBytes(knobs);
        return fragment.pipelined()
                .plus(bytes == Estimate.ANY ? Estimate.over(1, 0) : Estimate.over(bytes + 1, Estimate.ANY))
                .plus(LOCAL_CPU, new Line(PIPELINE_NANOS, PIPELINE_NANOS / bytes))
                .plus(control(0, 0));
    }

    /** The receiver asks for the data, and the sender then does its part. */
    private Estimate readyToReceive(Estimate senders) {
        return announcement("rndv_rtr").plus(senders.flipped()).plus(Estimate.over(1, Estimate.ANY));
    }

    private Estimate announcement(String key) {
        List<Lane> keyed = endpoint.lanes().stream()
                .filter(lane -> lane.keys() != Lane.Keys.NONE)
                .toList();
        return control(endpoint.overhead(key), endpoint.overhead(key)).plus(LOCAL_CPU, endpoint.registration(keyed));
    }

    private Estimate control(double sendNanos, double receiveNanos) {
        Lane lane = messages().lanes().get(0);
        return Estimate.over(0, Estimate.ANY)
                .plus(LOCAL_CPU, lane.pre(Primitive.AM_BCOPY) + lane.post(Primitive.AM_BCOPY) + sendNanos)
                .plus(REMOTE_CPU, lane.overheads().recv() + receiveNanos)
                .plus(LATENCY, lane.latency(Primitive.AM_BCOPY));
    }

    /** Fast completion does not reach the transfer inside a rendezvous. */
    private Estimate move(Transfer transfer) {
        return transfer.estimate(
                endpoint, new Call(call.api(), call.local(), call.remote(), false, call.stream(), call.withinNode()));
    }

    private void add(UcxProtocol protocol, String scheme, Bundle lanes, Estimate receivers) {
        Estimate whole = announcement("rndv_rts").plus(receivers.flipped());
        bids.add(new Bid(protocol, lanes, whole.times(1 - knobs.get(UcxKnobs.PERF_DIFF) / 100), threshold(scheme)));
    }

    private Threshold threshold(String scheme) {
        String allowed = knobs.get(UcxKnobs.RNDV_SCHEME);
        if (!allowed.equals("auto") && !scheme.isEmpty() && !allowed.equals(scheme)) {
            return new Threshold(UcxKnobs.RNDV_SCHEME.name(), UcxSyntax.INF, PRIORITY);
        }
        long bytes =
                knobs.get(UcxKnobs.RNDV_THRESH).getOrDefault(call.withinNode() ? "intra" : "inter", UcxSyntax.AUTO);
        return bytes == UcxSyntax.AUTO && call.fast() && !call.local().gpu()
                ? new Threshold(UcxKnobs.NBR_THRESH.name(), knobs.get(UcxKnobs.NBR_THRESH), PRIORITY)
                : new Threshold(UcxKnobs.RNDV_THRESH.name(), bytes, PRIORITY);
    }

    private Bundle messages() {
        return endpoint.quickest(Primitive.AM_BCOPY);
    }

    private Bundle bulk(Primitive primitive) {
        return endpoint.bulk(primitive, knobs.get(UcxKnobs.RNDV_RAILS), knobs.get(UcxKnobs.MIN_CHUNK));
    }
}
