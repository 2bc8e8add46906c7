package org.wireplan.cost.ranks;

import java.util.HashMap;
import java.util.Map;
import org.wireplan.collective.Instruction;
import org.wireplan.collective.Shape;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Collective;

/** The courses of one collective's transfers, each made once. */
final class Courses {
    final Operation op;
    final HardwareProfile profile;
    private final Collective flow;
    private final Map<Shape, Course> made = new HashMap<>();

    Courses(Operation op, Collective flow, HardwareProfile profile) {
        this.op = op;
        this.flow = flow;
        this.profile = profile;
    }

    int ranksPerNode() {
        return Math.min(op.conditions().ranks(), op.conditions().ranksPerNode());
    }

    Course of(Instruction.Transfer transfer, int rank) {
        return made.computeIfAbsent(Shape.of(transfer, rank, ranksPerNode()), shape -> {
            Operation each = shape.within(op);
            return Course.of(each, flow.transfers().apply(each).flow(), profile, false);
        });
    }
}
