package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/**
 * All the data is packed, moved whole by one of some protocols, and unpacked. In GPU memory a kernel does that, if there is one.
 *
 * @param onHost the user's own loop, or the library's datatype engine
 */
record Repacked(List<Protocol> library, Mover onHost) implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        request.appliesIf(!request.isContiguous(ORIGIN) || !request.isContiguous(TARGET), "both ends are contiguous");
        if (onHost != Mover.HAND) {
            request.need(
                    request.machine().gpu() == null
                            ? null
                            : request.machine().gpu().kernel(),
                    "gpu.kernel");
            request.appliesIf(
                    Stream.of(Role.values()).anyMatch(end -> request.isInGpu(end) && !request.isContiguous(end)),
                    "no GPU buffer is scattered");
        }
        List<Way> ways = new ArrayList<>();
        for (Protocol protocol : request.isRefused() ? List.<Protocol>of() : library) {
            if (protocol.concerns(request.op())) {
                Request packed = request.packedByHand();
                List<Way> inner = protocol.unregisteredWays(packed);
                request.fits(packed.holdsUpToBytes());
                ways.addAll(Way.wrap(inner, flow -> unpacked(request, packed(request, flow))));
            }
        }
        request.require(request.isRefused() || !ways.isEmpty(), "no protocol can carry the packed data");
        return request.isRefused() ? List.of() : ways;
    }

    private Flow packed(Request request, Flow transfer) {
        Role source = request.source();
        if (request.isContiguous(source)) {
            return transfer;
        }
        Flow pack = copy(request, source, Place.user(source), Place.of(source, Place.Buffer.PACKED));
        if (source == ORIGIN) {
            return pack.reaching(Milestone.SOURCE_FREE).then(without(transfer, Set.of(Milestone.SOURCE_FREE)));
        }
        return atTarget(request, pack).then(transfer);
    }

    private Flow unpacked(Request request, Flow transfer) {
        Role destination = request.op().destination();
        if (request.isContiguous(destination)) {
            return transfer;
        }
        Flow unpack = copy(request, destination, Place.of(destination, Place.Buffer.PACKED), Place.user(destination))
                .reaching(Milestone.DELIVERED);
        if (destination == ORIGIN) {
            return without(transfer, Set.of(Milestone.values()))
                    .then(unpack.reaching(Milestone.SOURCE_FREE, Milestone.COMPLETE));
        }
        Flow last = request.op().kind() == OperationKind.SEND ? unpack : atTarget(request, unpack);
        return without(transfer, Set.of(Milestone.DELIVERED, Milestone.COMPLETE))
                .then(last.reaching(Milestone.COMPLETE));
    }

    /** The target of a put or a get takes no part unless it is asked. */
    private static Flow atTarget(Request request, Flow work) {
        Messages messages = Messages.of(request);
        return messages.afterDescription(
                messages.describing(messages.signal(ORIGIN)).then(work).then(messages.signal(TARGET)));
    }

    private Flow copy(Request request, Role end, Place from, Place to) {
        Gpu gpu = request.machine().gpu();
        Mover mover = Copies.engineOrCpu(request, from) == Mover.CPU
                ? onHost
                : gpu != null && gpu.kernel() != null ? Mover.GPU_KERNEL : Mover.ENGINE;
        return Copies.whole(request, Step.copy(from, to, mover), mover, end);
    }

    private static Flow without(Flow flow, Set<Milestone> milestones) {
        return flow.map(step -> step.without(milestones));
    }
}
