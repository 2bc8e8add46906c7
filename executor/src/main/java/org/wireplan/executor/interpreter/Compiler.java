package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.wireplan.executor.fabric.Verb;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.FirstUse;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/**
 * Turns a flow into nodes, from its end to its start, so that each node is built knowing its continuation. The fields say
 * where in the flow it stands.
 *
 * @param window the index of the enclosing pipeline's, which {@code starter} drives
 */
record Compiler(Program program, Range range, int window, Role starter, RetryNode.InLoop inLoop) {
    static final int NO_WINDOW = -1;

    /** Follows the arrival of a message whose header describes the target's layout. */
    private static final Node DESCRIBE_LAYOUT = new Node() {
        @Override
        void start(Scope scope) {
            scope.operation.layoutDescribed();
        }
    };

    /** A moment of one part of a sequence. */
    private record Point(int part, Until moment) {}

    static Node compile(Program program, Flow flow) {
        Range whole = new Range(0, program.sizeBytes, false);
        return new Compiler(program, whole, NO_WINDOW, Role.ORIGIN, RetryNode.InLoop.NO).node(flow, Continuation.NONE);
    }

    private Node node(Flow flow, Continuation continuation) {
        if (flow instanceof Step step) {
            return step(step, 0, continuation);
        } else if (flow instanceof Then) {
            return sequence(flow, continuation, false);
        } else if (flow instanceof Pipeline pipeline) {
            return pipeline(pipeline, continuation);
        } else if (flow instanceof Striped striped) {
            return striped(striped, continuation);
        } else if (flow instanceof Retry retry) {
            Continuation reports = continuation.fromWithin().reporting(Until.COMPLETED);
            return new RetryNode(as(RetryNode.InLoop.DECIDES).node(retry.body(), reports), continuation, program.tally);
        } else if (flow instanceof FirstUse firstUse) {
            return new FirstUseNode(node(firstUse.body(), continuation), continuation);
        } else if (flow.isAmongAll()) {
            throw new IllegalArgumentException("a barrier or a collective must be the whole of its schedule");
        }
        Range part = range.narrowedBy(flow);
        Node body = new Compiler(program, part, window, starter, inLoop)
                .node(((Enclosing) flow).body(), continuation.fromWithin());
        return new PieceNode(body, continuation, true).on(part);
    }

    private Compiler as(RetryNode.InLoop role) {
        return new Compiler(program, range, window, starter, role);
    }

    private Node step(Step step, int rail, Continuation continuation) {
        Continuation own = continuation;
        for (int i = step.marks().size() - 1; i >= 0; i--) {
            Step.Mark mark = step.marks().get(i);
            own = own.after(
                    mark.moment(),
                    new MarkNode(mark, inLoop, range.ofDescription() || step.action() instanceof Action.Flag));
        }
        if (step.who() == Role.ORIGIN && step.action() instanceof Action.Message message && message.describes()) {
            own = own.after(Until.ARRIVED, DESCRIBE_LAYOUT);
        }
        if (program.costs.op.kind() == OperationKind.PUT_SIGNAL) {
            own = Signals.watching(
                    step, rail, program.costs.machine.nic().ordering().writeAfterWriteBytes(), own);
        }
        return new StepNode(
                step,
                Verb.of(program.costs, step, rail),
                new Operands(program, step, range.ofDescription()),
                step.who() == starter ? window : NO_WINDOW,
                inLoop == RetryNode.InLoop.DECIDES,
                own);
    }

    /** With {@code leavesWindow}, it gives its place in the window back at the last point that its starter sees. */
    private Node sequence(Flow flow, Continuation continuation, boolean leavesWindow) {
        List<Flow> parts = new ArrayList<>();
        List<Until> startsNext = new ArrayList<>();
        Flow rest = flow;
        for (; rest instanceof Then then; rest = then.next()) {
            parts.add(then.first());
            startsNext.add(then.until());
        }
        parts.add(rest);
        Compiler beforeLast = inLoop == RetryNode.InLoop.DECIDES ? as(RetryNode.InLoop.REPEATED) : this;
        int postedPart = lastBeforeTheOtherRank(parts);
        Point leaving = leavesWindow ? lastSeenByStarter(parts) : null;
        Node next = null;
        for (int part = parts.size() - 1; part >= 0; part--) {
            Continuation own = continuation.keeping(part == postedPart, next == null);
            if (next != null) {
                own = own.after(startsNext.get(part), next);
            }
            if (leaving != null && leaving.part == part) {
                own = own.after(leaving.moment, Window.leaving(window));
            }
            next = (next == null ? this : beforeLast).node(parts.get(part), own);
        }
        return Objects.requireNonNull(next);
    }

    private Node pipeline(Pipeline pipeline, Continuation continuation) {
        int own = program.pipelines.size();
        program.pipelines.add(pipeline);
        Continuation reports = continuation.fromWithin();
        Node body =
                new Compiler(program, range, own, pipeline.starter(), inLoop).sequence(pipeline.body(), reports, true);
        PieceNode fragment = new PieceNode(body, reports, true);
        return new PipelineNode(program.costs.op, range, pipeline.cut(), own, fragment, continuation);
    }

    private Node striped(Striped striped, Continuation continuation) {
        Continuation reports = continuation.fromWithin();
        List<PieceNode> rails = new ArrayList<>();
        for (int rail = 0; rail < striped.shares().size(); rail++) {
            rails.add(new PieceNode(step(striped.body(), rail, reports), reports, false));
        }
        return new StripedNode(striped.shares(), rails, continuation);
    }

    private static int lastBeforeTheOtherRank(List<Flow> parts) {
        Role first = parts.get(0).starter();
        int index = 0;
        while (index + 1 < parts.size()
                && parts.get(index + 1).starter() == first
                && isAllBy(first, parts.get(index))) {
            index++;
        }
        return index;
    }

    private static boolean isAllBy(Role who, Flow flow) {
        return flow instanceof Step only
                ? only.who() == who
                : flow.steps().stream().allMatch(step -> step.who() == who);
    }

    private static Point lastSeenByStarter(List<Flow> parts) {
        Role first = parts.get(0).starter();
        for (int index = parts.size() - 1; ; index--) {
            Step last = parts.get(index).lastStep();
            if (last.who() == first || index == 0) {
                return new Point(index, Until.COMPLETED);
            }
            if (last.isMessage()) {
                return new Point(index, Until.ARRIVED);
            }
        }
    }
}
