package org.wireplan.cost.graph;

import org.wireplan.cost.linear.Line;
import org.wireplan.operation.Conditions;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** How many of an operation's ranks share each facility. */
public record Sharing(Operation op, HardwareProfile machine) {
    /** The time for which each of a rank's posts holds a lock. */
    static Line lock(Durations time, Role who) {
        Nic.Contexts contexts = time.machine().nic().contexts();
        boolean amongOthers = who == Role.ORIGIN || time.op().kind() == OperationKind.BARRIER;
        return contexts != null && amongOthers && new Sharing(time.op(), time.machine()).perContext() > 1
                ? Line.of(time.of(contexts.lock()))
                : Line.ZERO;
    }

    /** For origins that all act on one target. */
    public int users(Facility facility) {
        return facility.role() == Role.TARGET ? op.conditions().ranks() : neighbours(facility.kind());
    }

    /** The ranks of the fullest node that use the same one of this kind. */
    public int neighbours(Facility.Kind kind) {
        if (kind == Facility.Kind.CONTEXT) {
            return perContext();
        }
        return kind.belongsToARank() ? 1 : perNic();
    }

    /** Within a node, shared memory gives each rank a way of its own. */
    public int perNic() {
        Conditions conditions = op.conditions();
        return usesSharedMemory(op, machine) ? 1 : Math.min(conditions.ranks(), conditions.ranksPerNode());
    }

    public static boolean usesSharedMemory(Operation op, HardwareProfile machine) {
        return op.peer() == Peer.NODE && machine.node() != null;
    }

    private int perContext() {
        Nic.Contexts contexts = machine.nic().contexts();
        return contexts == null ? 1 : (perNic() - 1) / contexts.count() + 1;
    }
}
