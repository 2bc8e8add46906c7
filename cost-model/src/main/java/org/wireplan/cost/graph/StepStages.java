package org.wireplan.cost.graph;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.operation.Role;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Host;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;

/** Adds the stages of one step, which {@code who} takes once the stage {@code after} has ended. */
record StepStages(Durations time, StageGraph graph, Extent extent, Role who, int after)
        implements Action.Visitor<Moments> {
    @Override
    public Moments register(Action.Register register) {
        return register.cached()
                ? onCpu(
                        CostKind.LOOKUP,
                        Line.of(time.of(time.machine().nic().zeroCopy().lookup())))
                : onCpu(CostKind.REGISTRATION, time.registration(register.place(), who));
    }

    @Override
    public Moments copy(Action.Copy copy) {
        return switch (copy.mover()) {
            case ENGINE -> onEngine(copy.from(), copy.to(), null);
            case GPU_KERNEL ->
                launched(
                        time.gpuKernel().launch(),
                        CostKind.GPU_KERNEL,
                        time.kernelPass(copy, extent),
                        time.of(time.gpuKernel().latency()));
            case MAPPING -> onCpu(CostKind.MAPPED_COPY, time.mappedCopy(copy.from(), copy.to(), extent));
            case BOUNCE, ATTACHED -> onCpu(CostKind.COPY, time.sharedCopy(copy, extent));
            case KERNEL -> onCpu(CostKind.KERNEL_COPY, time.kernelCopy(copy, extent));
            case CPU -> onCpu(CostKind.COPY, copying(copy.from(), copy.to(), copy.mover()));
            case HAND -> onCpu(CostKind.HAND_COPY, copying(copy.from(), copy.to(), copy.mover()));
        };
    }

    @Override
    public Moments fill(Action.Fill fill) {
        return fill.mover() == Mover.ENGINE
                ? onEngine(fill.to(), fill.to(), null)
                : onCpu(CostKind.FILL, copying(fill.to(), fill.to(), fill.mover()));
    }

    @Override
    public Moments reduce(Action.Reduce reduce) {
        if (reduce.mover() == Mover.ENGINE) {
            return onEngine(reduce.operand(), reduce.into(), reduce.old());
        }
        Host host = time.machine().host();
        Line pass = time.cpuPass(reduce.operand(), reduce.into(), reduce.mover(), host.reduceBandwidth(), extent);
        Line keeping = reduce.old() == null
                ? Line.ZERO
                : extent.bytes().over(time.of(host.copy().bandwidth()));
        return onCpu(CostKind.REDUCE, pass.plus(keeping));
    }

    @Override
    public Moments match(Action.Match match) {
        return Moments.all(graph.queued(after, CostKind.LATE_RECEIVE, Resources.RECEIVE, Line.ZERO));
    }

    @Override
    public Moments write(Action.Write write) {
        NicStages nic = new NicStages(time, graph, who);
        return nic.polled(nic.write(write, extent, after));
    }

    @Override
    public Moments read(Action.Read read) {
        NicStages nic = new NicStages(time, graph, who);
        return nic.polled(nic.read(read, extent, after));
    }

    @Override
    public Moments atomic(Action.Atomic atomic) {
        return new NicStages(time, graph, who).atomic(atomic, extent, after);
    }

    @Override
    public Moments message(Action.Message message) {
        return new NicStages(time, graph, who).message(message, extent, after);
    }

    @Override
    public Moments flag(Action.Flag flag) {
        if (!flag.remote()) {
            return onCpu(CostKind.HANDLER, Line.ZERO);
        }
        boolean inline = time.machine().nic().injectLimitBytes() >= Action.Flag.BYTES;
        Action.Write word =
                new Action.Write(inline ? Place.descriptor(who) : Place.bounce(who), Place.bounce(who.other()), false);
        NicStages nic = new NicStages(time, graph, who);
        return nic.polled(nic.write(word, Extent.contiguous(Line.of((double) Action.Flag.BYTES)), after));
    }

    private Line copying(Place from, Place to, Mover mover) {
        return time.cpuPass(from, to, mover, time.machine().host().copy().bandwidth(), extent);
    }

    private Moments onCpu(CostKind work, Line duration) {
        return Moments.all(graph.continuing(after, work, who, duration));
    }

    private Moments onEngine(Place from, Place to, @Nullable Place kept) {
        return launched(
                time.gpu().copy().launch(),
                CostKind.GPU_COPY,
                time.enginePass(from, to, kept, extent),
                time.engineLatency(from, to));
    }

    private Moments launched(BySize launch, CostKind work, Line busy, double latencyNanos) {
        Line poll = Line.of(time.of(time.machine().nic().poll()));
        int launched = graph.continuing(after, CostKind.GPU_LAUNCH, who, Line.of(time.of(launch)));
        int done = graph.delay(
                graph.queued(launched, work, Resources.copyEngine(who), busy), CostKind.GPU_LATENCY, latencyNanos);
        return new Moments(launched, graph.queued(done, CostKind.POLL, Resources.cpu(who), poll), done);
    }
}
