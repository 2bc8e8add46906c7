package org.wireplan.protocol;

import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Host;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** Steps that stay within one rank, each done by whatever can reach the memory involved. */
final class Copies {
    private Copies() {}

    /** Copies, or for a memset's source, which does not exist, fills. */
    static Step copy(Request request, Place from, Place to) {
        if (request.op().kind() == OperationKind.MEMSET && from.equals(Place.user(Role.ORIGIN))) {
            return new Step(Role.ORIGIN, new Action.Fill(to, engineOrCpu(request, to)));
        }
        if (!isInGpu(request, from) && !isInGpu(request, to)) {
            return Step.copy(from, to);
        }
        if (request.isMapped()) {
            return Step.copy(from, to, Mover.MAPPING);
        }
        request.need(request.machine().gpu(), "gpu");
        if (request.fits(0)) {
            // With no bytes there is no need to reach the GPU.
            Place host = Place.bounce(from.role());
            return Step.copy(isInGpu(request, from) ? host : from, isInGpu(request, to) ? host : to);
        }
        request.require(
                from.buffer() != Place.Buffer.DESCRIPTOR && to.buffer() != Place.Buffer.DESCRIPTOR,
                "the CPU cannot copy GPU memory into a work request");
        return Step.copy(from, to, Mover.ENGINE);
    }

    /** What fills or reduces into {@code place}: a mapping cannot. */
    static Mover engineOrCpu(Request request, Place place) {
        if (!isInGpu(request, place)) {
            return Mover.CPU;
        }
        request.need(request.machine().gpu(), "gpu");
        return Mover.ENGINE;
    }

    /** The most blocks of this end that one copy can take: only a simple copy engine has a limit. */
    static long mostBlocks(Request request, Role role) {
        Gpu gpu = request.machine().gpu();
        boolean copiedByCpu = !request.isInGpu(role)
                || (request.isMapped()
                        && !(role == Role.TARGET && request.op().kind().reduces()));
        return copiedByCpu || gpu == null || gpu.copy().perBlock() != null || request.isContiguous(role) ? Cut.ANY : 1;
    }

    /** Refuses an end that cannot be copied in one go. */
    static void needOneCopy(Request request, Role role) {
        if (mostBlocks(request, role) == 1) {
            request.refuse(new Reason.Lacks("gpu.copy.per_block"));
        }
    }

    /** A step on the whole payload, or one for each block if its copy engine can do no more. */
    static Flow whole(Request request, Step step, Mover mover, Role... ends) {
        Gpu gpu = request.machine().gpu();
        if (mover != Mover.ENGINE || gpu == null || gpu.copy().perBlock() != null) {
            return step;
        }
        long[] blocks = {Cut.ANY, Cut.ANY};
        for (Role end : ends) {
            blocks[end == Role.ORIGIN ? 0 : 1] = 1;
        }
        return new Pipeline(new Cut(Cut.ANY, blocks[0], blocks[1]), Pipeline.OPEN, step);
    }

    /** Packs or unpacks the whole payload, within the memory that one rank's buffer lies in. */
    static Flow repacked(Request request, Place from, Place to) {
        Mover mover = engineOrCpu(request, from);
        return whole(request, Step.copy(from, to, mover), mover, from.role());
    }

    /** The pool that a fragment from {@code user} passes through on its own rank. */
    static Pool pool(Request request, Place user) {
        if (isInGpu(request, user) && !request.isMapped()) {
            return staging(request, user.role());
        }
        return bounce(request, user.role());
    }

    static Pool bounce(Request request, Role role) {
        Host.Buffers buffers = request.need(request.machine().host().buffers(), "host.buffers");
        return Pool.of(request, Place.bounce(role), buffers, "host.buffers.size");
    }

    static Pool staging(Request request, Role role) {
        Gpu gpu = request.need(request.machine().gpu(), "gpu");
        return Pool.of(
                request,
                Place.of(role, Place.Buffer.STAGING),
                gpu == null ? null : gpu.copy().buffers(),
                "gpu.buffers.size");
    }

    static boolean isInGpu(Request request, Place place) {
        return place.memory(request.op()) == Memory.GPU;
    }

    /** Fragment buffers, and how many fragments they and the NIC's queue let be under way. */
    record Pool(Place place, Limit size, int count, int window) {
        static Pool of(Request request, Place place, Host.@Nullable Buffers buffers, String key) {
            int count = buffers == null ? 1 : buffers.count();
            Limit size = new Limit(key, buffers == null ? Cut.ANY : buffers.sizeBytes(), 0);
            return new Pool(
                    place, size, count, Math.min(count, request.machine().nic().queueDepth()));
        }
    }
}
