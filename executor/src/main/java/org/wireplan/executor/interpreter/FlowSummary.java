package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.FirstUse;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;

/** What can be known of a flow before it runs: how often it marks each milestone, and what memory it needs. */
final class FlowSummary {
    final Marks firstUseMarks = new Marks();
    final Marks laterMarks = new Marks();

    boolean hasFirstUse;

    long descriptionBytes;
    long flags;
    private final Operation op;
    private final List<Place> registeredOnce = new ArrayList<>();
    private final Map<Place, Long> libraryBuffers = new HashMap<>();

    /** Where in the flow a step stands: it runs {@code times}, with up to {@code heldBytes} in fragments at once. */
    private record Setting(Range range, long times, long heldBytes, boolean firstUseOnly) {
        Setting on(Range other) {
            return new Setting(other, times, other.to() - other.from(), firstUseOnly);
        }
    }

    FlowSummary(Operation op, Flow flow) {
        this.op = op;
        visit(flow, new Setting(new Range(0, op.sizeBytes(), false), 1, op.sizeBytes(), false));
    }

    boolean registersOnce(Place place) {
        return registeredOnce.contains(place);
    }

    /** About how much memory one operation needs beside the user's buffers. */
    double libraryBytes() {
        return libraryBuffers.values().stream().mapToDouble(Long::doubleValue).sum();
    }

    private void visit(Flow flow, Setting at) {
        if (flow instanceof Then then) {
            visit(then.first(), at);
            visit(then.next(), at);
        } else if (flow instanceof Enclosing enclosing) {
            visit(enclosing.body(), inside(enclosing, at));
        } else {
            note((Step) flow, at);
        }
    }

    private Setting inside(Enclosing flow, Setting at) {
        if (flow instanceof Pipeline pipeline) {
            double windowBytes = (double) pipeline.cut().maxBytes() * pipeline.window();
            return new Setting(
                    at.range,
                    at.times * at.range.fragments(pipeline.cut(), op),
                    (long) Math.min((double) at.heldBytes, windowBytes),
                    at.firstUseOnly);
        }
        if (flow instanceof Striped striped) {
            return new Setting(at.range, at.times * striped.shares().size(), at.heldBytes, at.firstUseOnly);
        }
        if (flow instanceof FirstUse) {
            hasFirstUse = true;
            return new Setting(at.range, at.times, at.heldBytes, true);
        }
        if (flow instanceof Description description) {
            descriptionBytes = Math.max(descriptionBytes, description.bytes());
        }
        return flow instanceof Part || flow instanceof Description ? at.on(at.range.narrowedBy(flow)) : at;
    }

    private void note(Step step, Setting at) {
        for (Step.Mark mark : step.marks()) {
            firstUseMarks.add(mark.milestone(), at.times);
            if (!at.firstUseOnly) {
                laterMarks.add(mark.milestone(), at.times);
            }
        }
        if (at.firstUseOnly && step.action() instanceof Action.Register register) {
            registeredOnce.add(register.place());
        }
        flags += Signals.setsFlag(step) ? at.times : 0;
        for (Place place : Places.of(step).all()) {
            if (place != null && place.buffer() != Place.Buffer.USER) {
                long whole = at.range.ofDescription() ? descriptionBytes : op.sizeBytes();
                libraryBuffers.merge(place, Places.holdsWholePayload(place) ? whole : at.heldBytes, Math::max);
            }
        }
    }
}
