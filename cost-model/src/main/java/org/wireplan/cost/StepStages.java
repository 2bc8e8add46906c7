package org.wireplan.cost;

import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.profile.Host;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;

/** Adds the stages of one step, which {@code who} takes once the stage {@code after} has ended. */
record StepStages(Durations time, Chain chain, Span span, Role who, int after) implements Action.Visitor<Moments> {
    @Override
    public Moments register(Action.Register register) {
        return onCpu(Work.REGISTRATION, time.registration(register.place()));
    }

    @Override
    public Moments copy(Action.Copy copy) {
        return switch (copy.mover()) {
            case ENGINE -> onEngine(copy.from(), copy.to(), null);
            case MAPPING -> onCpu(Work.MAPPED_COPY, time.mappedCopy(copy.from(), copy.to(), span));
            case CPU -> onCpu(Work.COPY, copying(copy.from(), copy.to(), copy.mover()));
            case HAND -> onCpu(Work.HAND_COPY, copying(copy.from(), copy.to(), copy.mover()));
        };
    }

    @Override
    public Moments fill(Action.Fill fill) {
        return fill.mover() == Mover.ENGINE
                ? onEngine(fill.to(), fill.to(), null)
                : onCpu(Work.FILL, copying(fill.to(), fill.to(), fill.mover()));
    }

    @Override
    public Moments reduce(Action.Reduce reduce) {
        if (reduce.mover() == Mover.ENGINE) {
            return onEngine(reduce.operand(), reduce.into(), reduce.old());
        }
        Host host = time.machine().host();
        Line pass = time.cpuPass(reduce.operand(), reduce.into(), reduce.mover(), host.reduceBandwidth(), span);
        Line keeping = reduce.old() == null
                ? Line.ZERO
                : span.bytes().over(time.of(host.copy().bandwidth()));
        return onCpu(Work.REDUCE, pass.plus(keeping));
    }

    @Override
    public Moments match(Action.Match match) {
        return Moments.all(chain.queued(after, Work.LATE_RECEIVE, Resources.RECEIVE, Line.ZERO));
    }

    @Override
    public Moments write(Action.Write write) {
        NicStager nic = new NicStager(time, chain, who);
        return nic.polled(nic.write(write, span, after));
    }

    @Override
    public Moments read(Action.Read read) {
        NicStager nic = new NicStager(time, chain, who);
        return nic.polled(nic.read(read, span, after));
    }

    @Override
    public Moments atomic(Action.Atomic atomic) {
        return new NicStager(time, chain, who).atomic(atomic, span, after);
    }

    @Override
    public Moments message(Action.Message message) {
        return new NicStager(time, chain, who).message(message, span, after);
    }

    private Line copying(Place from, Place to, Mover mover) {
        return time.cpuPass(from, to, mover, time.machine().host().copy().bandwidth(), span);
    }

    private Moments onCpu(Work work, Line duration) {
        return Moments.all(chain.continuing(after, work, who, duration));
    }

    private Moments onEngine(Place from, Place to, @Nullable Place kept) {
        Line launch = Line.of(time.of(time.gpu().copy().launch()));
        Line poll = Line.of(time.of(time.machine().nic().poll()));
        int launched = chain.continuing(after, Work.GPU_LAUNCH, who, launch);
        int copied =
                chain.queued(launched, Work.GPU_COPY, Resources.copyEngine(who), time.enginePass(from, to, kept, span));
        int done = chain.delay(copied, Work.GPU_LATENCY, time.engineLatency(from, to));
        return new Moments(launched, chain.queued(done, Work.POLL, Resources.cpu(who), poll), done);
    }
}
