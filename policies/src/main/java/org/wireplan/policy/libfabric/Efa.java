package org.wireplan.policy.libfabric;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;

/** The efa provider, which emulates what the device lacks. One packet's payload is taken to be {@code link.mtu}. */
final class Efa {
    private static final long HEADER_BYTES = 32;
    private static final long INJECT_BYTES = 4096;

    private final Call call;
    private final KnobValues knobs;
    private final long packet;
    private final boolean reads;
    private final boolean writes;

    Efa(SizeQuery query, KnobValues knobs) {
        this.call = new Call(query, knobs, new Transport(query, HEADER_BYTES, false));
        this.knobs = knobs;
        this.packet = query.machine().link().mtuBytes();
        this.reads = knobs.get(ProviderKnobs.EFA_RDMA) && query.machine().nic().read();
        this.writes = knobs.get(ProviderKnobs.EFA_RDMA) && query.machine().nic().write();
    }

    Pick pick() {
        boolean injects = call.injects(INJECT_BYTES);
        if (call.kind() == OperationKind.SEND) {
            return injects
                    ? new Pick(
                            "efa_inject",
                            Family.INJECT,
                            call.sends().injected(),
                            call.within("the inject size", INJECT_BYTES))
                    : send();
        }
        if (call.kind() == OperationKind.PUT) {
            return put();
        }
        return reads
                ? call.inPlace("rma_read", 1, call.rma().inPlaceAndSplit(), "the device reads")
                : new Pick(
                        "efa_read_emulated",
                        Family.EMULATION,
                        call.rma().byMessages(packet),
                        "the device does not read");
    }

    private Pick send() {
        SendShapes sends = call.sends();
        boolean gpu = call.query().inGpu(ORIGIN) && call.transport().reaches(ORIGIN);
        long readFrom = gpu && !knobs.isGiven(ProviderKnobs.EFA_READ) ? packet + 1 : knobs.get(ProviderKnobs.EFA_READ);
        if (reads && !call.atMost(Math.max(0, readFrom - 1))) {
            return call.inPlace(
                    "efa_longread",
                    Call.MOST_BLOCKS,
                    sends.read(Call.MOST_BLOCKS, gpu ? knobs.get(ProviderKnobs.EFA_RUNT) : 0, packet),
                    call.query().size() + " reaches " + ProviderKnobs.EFA_READ.name() + ", " + readFrom);
        }
        if (call.atMost(packet)) {
            return new Pick("efa_eager", Family.PACK, sends.copied(packet), call.within("one packet", packet));
        }
        long medium = gpu ? 0 : knobs.get(ProviderKnobs.EFA_MEDIUM);
        return call.atMost(medium)
                ? new Pick(
                        "efa_medium",
                        Family.PACK,
                        sends.copied(packet),
                        call.within(ProviderKnobs.EFA_MEDIUM.name(), medium))
                : new Pick(
                        "efa_longcts",
                        Family.AM,
                        sends.afterHandshake(packet, packet, Pipeline.OPEN),
                        call.over("the medium limit", medium));
    }

    private Pick put() {
        if (writes) {
            return call.inPlace("rma_write", 1, call.rma().inPlaceAndSplit(), "the device writes");
        }
        long readFrom = knobs.get(ProviderKnobs.EFA_WRITE_READ);
        if (reads && !call.atMost(readFrom - 1)) {
            return new Pick(
                    "efa_write_longread",
                    Family.EMULATION,
                    call.rma().byTheTarget(),
                    "the device does not write, and the size reaches " + ProviderKnobs.EFA_WRITE_READ.name() + ", "
                            + readFrom);
        }
        Flow packets = call.rma().byMessages(packet);
        if (call.atMost(packet)) {
            return new Pick(
                    "efa_write_eager",
                    Family.EMULATION,
                    packets,
                    "the device does not write, and " + call.within("one packet", packet));
        }
        return new Pick(
                "efa_write_longcts",
                Family.EMULATION,
                Step.signal(ORIGIN, HEADER_BYTES)
                        .then(Step.signal(TARGET, HEADER_BYTES))
                        .then(packets),
                "the device does not write, and " + call.over("one packet", packet));
    }
}
