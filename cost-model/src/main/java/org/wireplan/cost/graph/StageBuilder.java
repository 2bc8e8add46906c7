package org.wireplan.cost.graph;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** Turns a graph of steps into the stages that one fragment passes through. */
public final class StageBuilder {
    private final Durations time;

    private final Extent extent;
    private final StageGraph graph;

    private StageBuilder(Durations time, Extent extent, Role starter) {
        this.time = time;

        this.extent = extent;
        this.graph = new StageGraph(starter, time.resources());
    }

    public static StageGraph stage(Flow flow, Extent extent, Durations time) {
        StageBuilder builder = new StageBuilder(time, extent, flow.starter());
        Moments end = builder.flow(flow, Stage.START);
        builder.graph.completed = end.completed();
        builder.graph.arrived = end.arrived();
        return builder.graph;
    }

    private Moments flow(Flow flow, int after) {
        if (flow instanceof Step step) {
            return noted(step, step.action().accept(new StepStages(time, graph, extent, step.who(), after)));
        }
        if (flow instanceof Then then) {
            int moment = flow(then.first(), after).at(then.until());
            graph.overlapsSteps |= then.until() == Until.POSTED;
            return flow(then.next(), moment);
        }
        if (flow instanceof Striped striped) {
            return noted(striped.body(), new NicStages(time, graph, striped.starter()).striped(striped, extent, after));
        }
        // With nobody else at the word, the first attempt succeeds.
        return flow(((Retry) flow).body(), after);
    }

    private Moments noted(Step step, Moments moments) {
        for (int i = 0; i < step.marks().size(); i++) {
            Step.Mark mark = step.marks().get(i);
            graph.mark(mark.milestone(), moments.at(mark.moment()));
        }
        if (step.who() == graph.starter) {
            graph.posted = graph.handedOver ? graph.posted : moments.posted();
            graph.finished = moments.completed();
        } else {
            graph.handedOver = true;
            graph.finished = step.isMessage() ? moments.arrived() : graph.finished;
        }
        return moments;
    }
}
