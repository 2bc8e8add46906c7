package org.wireplan.cost;

import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.profile.BySize;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** Turns a chain of steps into the stages that one fragment passes through. */
final class Stager {
    private final Durations time;
    private final HardwareProfile machine;
    private final Span span;
    private final Chain chain;

    private Stager(Durations time, Span span, Role starter) {
        this.time = time;
        this.machine = time.machine();
        this.span = span;
        this.chain = new Chain(starter, time.resources());
    }

    static Chain stage(Flow flow, Span span, Durations time) {
        Stager stager = new Stager(time, span, flow.starter());
        Moments end = stager.flow(flow, Stage.START);
        stager.chain.completed = end.completed();
        stager.chain.arrived = end.arrived();
        return stager.chain;
    }

    private Moments flow(Flow flow, int after) {
        if (flow instanceof Step step) {
            return noted(step, step(step, after));
        }
        if (flow instanceof Then then) {
            return flow(then.next(), flow(then.first(), after).at(then.until()));
        }
        if (flow instanceof Striped striped) {
            return noted(striped.body(), new NicStager(time, chain, striped.starter()).striped(striped, span, after));
        }
        // With nobody else at the word, the first attempt succeeds.
        return flow(((Retry) flow).body(), after);
    }

    private Moments noted(Step step, Moments moments) {
        for (int i = 0; i < step.marks().size(); i++) {
            Step.Mark mark = step.marks().get(i);
            int stage = mark.moment() == Until.POSTED ? moments.handed() : moments.at(mark.moment());
            chain.mark(mark.milestone(), stage);
        }
        if (step.who() == chain.starter) {
            chain.posted = chain.handedOver ? chain.posted : moments.posted();
            chain.finished = moments.completed();
        } else {
            chain.handedOver = true;
            chain.finished = step.isMessage() ? moments.arrived() : chain.finished;
        }
        return moments;
    }

    private Moments step(Step step, int after) {
        Role who = step.who();
        Action action = step.action();
        BySize copyBandwidth = machine.host().copy().bandwidth();
        if (action instanceof Action.Copy copy) {
            return switch (copy.mover()) {
                case ENGINE -> onEngine(who, copy.from(), copy.to(), null, after);
                case MAPPING -> onCpu(who, Work.MAPPED_COPY, time.mappedCopy(copy.from(), copy.to(), span), after);
                case CPU, HAND ->
                    onCpu(
                            who,
                            copy.mover() == Mover.HAND ? Work.HAND_COPY : Work.COPY,
                            time.cpuPass(copy.from(), copy.to(), copy.mover(), copyBandwidth, span),
                            after);
            };
        }
        if (action instanceof Action.Fill fill) {
            return fill.mover() == Mover.ENGINE
                    ? onEngine(who, fill.to(), fill.to(), null, after)
                    : onCpu(
                            who,
                            Work.FILL,
                            time.cpuPass(fill.to(), fill.to(), fill.mover(), copyBandwidth, span),
                            after);
        }
        if (action instanceof Action.Reduce reduce) {
            return reduce(who, reduce, after);
        }
        if (action instanceof Action.Register register) {
            return onCpu(who, Work.REGISTRATION, time.registration(register.place()), after);
        }
        if (action instanceof Action.Match) {
            return Moments.all(chain.queued(after, Work.LATE_RECEIVE, Resources.RECEIVE, Line.ZERO));
        }
        return new NicStager(time, chain, who).step(action, span, after);
    }

    private Moments reduce(Role who, Action.Reduce reduce, int after) {
        if (reduce.mover() == Mover.ENGINE) {
            return onEngine(who, reduce.operand(), reduce.into(), reduce.old(), after);
        }
        Line pass = time.cpuPass(
                reduce.operand(), reduce.into(), reduce.mover(), machine.host().reduceBandwidth(), span);
        Line keeping = reduce.old() == null
                ? Line.ZERO
                : span.bytes().over(time.of(machine.host().copy().bandwidth()));
        return onCpu(who, Work.REDUCE, pass.plus(keeping), after);
    }

    private Moments onCpu(Role who, Work work, Line duration, int after) {
        return Moments.all(chain.continuing(after, work, who, duration));
    }

    private Moments onEngine(Role who, Place from, Place to, @Nullable Place kept, int after) {
        int launched = chain.continuing(
                after, Work.GPU_LAUNCH, who, Line.of(time.of(time.gpu().copy().launch())));
        int copied =
                chain.queued(launched, Work.GPU_COPY, Resources.copyEngine(who), time.enginePass(from, to, kept, span));
        int done = chain.delay(copied, Work.GPU_LATENCY, time.engineLatency(from, to));
        int polled = chain.queued(
                done,
                Work.POLL,
                Resources.cpu(who),
                Line.of(time.of(machine.nic().poll())));
        return new Moments(launched, polled, done);
    }
}
