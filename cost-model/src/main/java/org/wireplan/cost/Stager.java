package org.wireplan.cost;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** Turns a chain of steps into the stages that one fragment passes through. */
final class Stager {
    private final Durations time;

    private final Span span;
    private final Chain chain;

    private Stager(Durations time, Span span, Role starter) {
        this.time = time;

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
            return noted(step, step.action().accept(new StepStages(time, chain, span, step.who(), after)));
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
}
