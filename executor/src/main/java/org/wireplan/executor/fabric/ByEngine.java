package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Peer;

/** Local work that a CPU launches on its GPU, for the copy engine or as a kernel, and polls for. */
final class ByEngine extends LocalVerb {
    private enum Stage {
        LAUNCHING,
        IN_ENGINE,
        DONE,
        POLLING
    }

    private final boolean asKernel;

    ByEngine(Costs costs, Role who, Kind kind, boolean asKernel) {
        super(costs, who, kind);
        this.asKernel = asKernel;
    }

    @Override
    public Work newWork(Listener listener) {
        return new Launch(listener);
    }

    private final class Launch extends Work {

        private Stage stage = Stage.LAUNCHING;
        private double busyNanos;

        Launch(Listener listener) {
            super(listener);
        }

        @Override
        public void start() {
            checkElements(this);
            busyNanos = asKernel ? kernelNanos(this) : busyNanos(this);

            stage = Stage.LAUNCHING;
            near.cpu.spend(costs.at(asKernel ? kernel().launch() : gpu().copy().launch()), "launch", costs, this);
        }

        @Override
        void advance() {
            switch (stage) {
                case LAUNCHING -> enterEngine();
                case IN_ENGINE -> leaveEngine();
                case DONE -> {
                    stage = Stage.POLLING;
                    near.cpu.spend(costs.pollNanos, "poll", costs, this);
                }
                case POLLING -> {
                    listener.completed(this);
                    listener.ended(this);
                }
            }
        }

        private void enterEngine() {
            stage = Stage.IN_ENGINE;
            Fabric fabric = near.fabric;
            double end = near.copyEngine().take(fabric.clock.now(), busyNanos);
            fabric.tracer
                    .copyEngine(near.rank)
                    .add(asKernel ? "kernel" : kind.activity, costs.protocol, end - busyNanos, end);
            fabric.clock.at(end + (asKernel ? costs.at(kernel().latency()) : latencyNanos(this)), this);
            listener.posted(this);
        }

        private void leaveEngine() {
            moveBytes(this);
            listener.arrived(this);
            stage = Stage.DONE;
            near.cpu.runAsNewPiece(this);
        }
    }

    private double busyNanos(Work work) {
        Gpu.Engine engine = gpu().copy();
        long blocks = blocks(work);
        double nanos = costs.at(engine.gap());
        if (blocks > 1) {
            if (engine.perBlock() == null) {
                throw new Violation("without gpu.copy.per_block the copy engine takes one block, not " + blocks);
            }
            nanos += (blocks - 1) * costs.at(engine.perBlock());
        }
        if (crossesRanks(work)) {
            return nanos + work.bytes / costs.at(peer(work).bandwidth());
        }
        boolean inDevice = work.from.onGpu && work.to.onGpu && isOnGpu(work.compare) && isOnGpu(work.old);
        return nanos + work.bytes / costs.at(inDevice ? engine.deviceBandwidth() : engine.bandwidth());
    }

    private Gpu.Kernel kernel() {
        Gpu.Kernel kernel = gpu().kernel();
        if (kernel == null) {
            throw Violation.lacking("gpu.kernel");
        }
        return kernel;
    }

    private double kernelNanos(Work work) {
        checkOwner(work.from, who);
        checkOwner(work.to, who);
        if (kind != Kind.COPY || !work.from.onGpu || !work.to.onGpu) {
            throw new Violation("a kernel only packs and unpacks, within its GPU's memory");
        }
        Gpu.Kernel kernel = kernel();
        long partialWrites =
                work.to.layout.blockStart(1) < kernel.sectorBytes() ? work.to.blocks(work.first, work.bytes) : 0;
        return work.bytes / costs.at(kernel.bandwidth())
                + blocks(work) * costs.at(kernel.perBlock())
                + partialWrites * costs.at(kernel.perSmallBlock());
    }

    private double latencyNanos(Work work) {
        return costs.at(crossesRanks(work) ? peer(work).latency() : gpu().copy().latency());
    }

    private static boolean isOnGpu(@Nullable Region region) {
        return region == null || region.onGpu;
    }

    private boolean crossesRanks(Work work) {
        return !costs.toSelf && (work.from.place.role() != who || work.to.place.role() != who);
    }

    private Gpu.Peer peer(Work work) {
        Gpu.Peer peer = gpu().peer();
        if (peer == null) {
            throw Violation.lacking("gpu.peer");
        }
        Region other = work.from.place.role() == who ? work.to : work.from;
        if (costs.op.peer() != Peer.NODE || !other.onGpu) {
            throw new Violation("of another rank's memory, the copy engine reaches only a GPU of its own node");
        }
        return peer;
    }
}
