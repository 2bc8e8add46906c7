package org.wireplan.policy.ucx;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.policy.rule.KnobValues;

/**
 * The lanes to one peer, and which of them UCX gives to each kind of work.
 *
 * @param ipc the lane to the peer's GPU, if both are in one node and can reach each other
 * @param gpuCopy null where there is no GPU
 */
record Endpoint(
        List<Lane> lanes, Optional<Lane> ipc, @Nullable GpuCopy gpuCopy, KnobValues knobs) {

    /** A copy between host and GPU: the CPU's part, and the copy engine's. */
    record GpuCopy(double overhead, Line transfer) {}

    /** The lane that is quickest for a small message, or none. */
    Bundle quickest(Primitive primitive) {
        Primitive role = primitive.isMessage() ? Primitive.AM_BCOPY : primitive;
        List<Lane> lane = lanes.stream()
                .filter(each -> each.has(role))
                .min(Comparator.comparingDouble(
                        each -> each.latency() + each.overheads().pre()))
                .filter(each -> each.has(primitive))
                .stream()
                .toList();
        return new Bundle(primitive, lane, 0);
    }

    /** The quickest lane, then the widest others. */
    Bundle eager(Primitive primitive) {
        Bundle first = quickest(primitive);
        return first.lanes().isEmpty()
                ? first
                : Bundle.widest(primitive, first.lanes(), lanes, knobs.get(UcxKnobs.EAGER_RAILS), 0, knobs);
    }

    /** Only a lane that can do zero copy is set up for bulk data, so shared memory alone has no buffered put or get. */
    Bundle bulk(Primitive primitive, long rails, long leastChunkBytes) {
        List<Lane> wide = lanes.stream()
                .filter(lane -> lane.has(Primitive.PUT_ZCOPY) || lane.has(Primitive.GET_ZCOPY))
                .toList();
        return Bundle.widest(primitive, List.of(), wide, rails, leastChunkBytes, knobs);
    }

    /** The lane that copies from GPU to GPU, or none unless both buffers are contiguous GPU memory. */
    Bundle betweenGpus(Primitive primitive, Call call) {
        boolean suits = call.local().isPlainGpu() && call.remote().isPlainGpu();
        return new Bundle(
                primitive,
                ipc.filter(lane -> suits && lane.has(primitive)).stream().toList(),
                0);
    }

    List<Lane> mapping() {
        return lanes.stream()
                .filter(lane -> lane.keys() == Lane.Keys.MAPPING)
                .limit(1)
                .toList();
    }

    /** What registering a buffer with these lanes takes. */
    Line registration(List<Lane> needing) {
        if (needing.isEmpty() || knobs.get(UcxKnobs.RCACHE)) {
            return needing.isEmpty() ? Line.ZERO : Line.constant(knobs.get(UcxKnobs.RCACHE_OVERHEAD));
        }
        return needing.stream()
                .filter(lane -> needing.stream()
                        .filter(other -> other.device().equals(lane.device()))
                        .findFirst()
                        .orElseThrow()
                        .equals(lane))
                .distinct()
                .map(Lane::registration)
                .reduce(Line.ZERO, Line::plus);
    }

    Line copy(Call.End end) {
        return end.gpu() && gpuCopy != null
                ? gpuCopy.transfer().plus(Line.constant(gpuCopy.overhead()))
                : new Line(0, 1 / knobs.get(UcxKnobs.BCOPY_BW));
    }

    /** An entry of {@code UCX_PROTO_OVERHEAD}. */
    double overhead(String key) {
        return knobs.get(UcxKnobs.OVERHEAD).getOrDefault(key, 0.0);
    }
}
