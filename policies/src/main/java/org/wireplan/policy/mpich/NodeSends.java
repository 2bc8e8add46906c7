package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.MATCH;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.Gpu;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;

/** Sends within a node: a single copy where that is on and the size reaches its threshold, and otherwise through cells. */
final class NodeSends {
    private NodeSends() {}

    static Pick pick(SizeQuery query, KnobValues knobs, Version version) {
        SendShapes shapes = new SendShapes(new Transport(query, MpichKnobs.CELL_HEADER_BYTES, false));
        boolean synchronous = knobs.get(MpichKnobs.SYNC);
        long gpuFrom = knobs.get(MpichKnobs.GPU_IPC_FROM);
        Gpu gpu = query.machine().gpu();
        if (query.inGpu(ORIGIN)
                && query.inGpu(TARGET)
                && gpu != null
                && gpu.peer() != null
                && query.atLeast(Math.max(1, gpuFrom))
                && query.bothContiguous()) {
            Flow copy = Step.signal(ORIGIN, MpichKnobs.CELL_HEADER_BYTES)
                    .then(MATCH)
                    .then(Primitives.gpuToGpu(TARGET, SOURCE, WINDOW).reaching(DELIVERED, COMPLETE));
            return new Pick(
                    "shm_gpu_ipc",
                    Family.LOCAL,
                    shapes.acknowledged(copy),
                    query.size() + " reaches " + MpichKnobs.GPU_IPC_FROM.name() + ", " + gpuFrom);
        }
        long singleFrom = knobs.get(MpichKnobs.CMA_FROM);
        boolean cma = knobs.isGiven(MpichKnobs.CMA) ? knobs.get(MpichKnobs.CMA) : version.isFive();
        if (cma
                && !query.op().touchesGpu()
                && query.reachable(ORIGIN)
                && query.atLeast(Math.max(1, singleFrom))
                && query.contiguous(ORIGIN)) {
            return new Pick(
                    "shm_cma",
                    Family.ZCOPY,
                    shapes.read(1),
                    query.size() + " reaches " + MpichKnobs.CMA_FROM.name() + ", " + singleFrom);
        }
        long eager = knobs.get(MpichKnobs.CELL) - MpichKnobs.CELL_HEADER_BYTES;
        String limit = MpichKnobs.CELL.name() + " less " + MpichKnobs.CELL_HEADER_BYTES + ", " + eager;
        if (query.atMost(eager)) {
            return new Pick(
                    "shm_eager",
                    Family.PACK,
                    synchronous ? shapes.acknowledged(shapes.copied(eager)) : shapes.copied(eager),
                    query.size() + " is within " + limit);
        }
        return new Pick(
                "shm_rndv",
                Family.AM,
                shapes.afterHandshake(0, eager, Pipeline.OPEN),
                query.size() + " is over " + limit + ", and takes no single copy");
    }
}
