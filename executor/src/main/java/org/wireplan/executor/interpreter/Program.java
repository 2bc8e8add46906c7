package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Tally;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** A schedule made ready for one operation, for any number of runs between any pairs of ranks on one fabric. */
public final class Program {
    public final Costs costs;

    final OffHeap memory;
    final Tally tally;
    final FlowSummary summary;
    final Slots slots;
    final Node root;
    final long sizeBytes;
    private final Flow flow;
    final boolean receiveIsLate;

    /** Whether the target knows its layout without being told. */
    final boolean targetOwnsLayout;

    /** Whether a fragment buffer is spoilt before each use. */
    final boolean spoilsBuffers;

    /** Each has a window for each pair of ranks, under its index here. */
    final List<Pipeline> pipelines = new ArrayList<>(2);

    public Program(Costs costs, Flow flow, OffHeap memory, Tally tally, boolean spoilsBuffers) {
        this.costs = costs;
        this.flow = flow;
        this.memory = memory;
        this.tally = tally;
        this.spoilsBuffers = spoilsBuffers;
        Operation op = costs.op;
        this.sizeBytes = op.sizeBytes();
        this.receiveIsLate = op.conditions().target().lateReceiveNanos().isPresent();
        this.targetOwnsLayout = op.kind() == OperationKind.SEND || costs.toSelf;
        this.summary = new FlowSummary(op, flow);
        this.slots = new Slots(this);
        this.root = Compiler.compile(this, flow);
    }

    /** Whether every byte of the layout's description has reached the target. */
    boolean hasDescriptionAtTarget(OperationRun run) {
        if (summary.descriptionBytes == 0) {
            return false;
        }
        long original = slots.of(Slots.DESCRIPTION).in(run).address(0);
        long copy = slots.of(Slots.DESCRIPTION_COPY).in(run).address(0);
        return memory.mismatch(original, copy, summary.descriptionBytes) < 0;
    }

    /** Whether a send has a match before any step that names the receive's buffer. */
    public boolean awaitsMatch() {
        for (Step step : flow.steps()) {
            if (step.action() instanceof Action.Match) {
                return true;
            }
            if (Places.of(step).all().contains(Place.user(Role.TARGET))) {
                return false;
            }
        }
        return false;
    }

    /** Whether a later use of the buffers would differ from the first. */
    public boolean hasFirstUse() {
        return summary.hasFirstUse;
    }

    /** About how much memory one operation needs beside the user's buffers. */
    public double libraryBytes() {
        return summary.libraryBytes();
    }

    /** Whether a message lands in that kind of buffer of that rank. */
    boolean receivesInto(Place place) {
        return flow.steps().stream()
                .map(step -> step.action() instanceof Action.Message message ? message.cargo() : null)
                .anyMatch(cargo -> cargo != null
                        && cargo.to().role() == place.role()
                        && cargo.to().buffer() == place.buffer());
    }
}
