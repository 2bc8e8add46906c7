package org.wireplan.plan;

import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Schedule;

/** Chooses as a real library would, without looking at our prices. */
public interface Policy {
    String name();

    Choice choose(Operation op, HardwareProfile machine);

    /** Its collective algorithms, if it has any. */
    default Optional<CollectivePolicy> collectives() {
        return Optional.empty();
    }

    /** How a transfer of one of its collectives goes. */
    default Choice carry(Operation op, HardwareProfile machine) {
        return choose(op, machine);
    }

    /**
     * The operation as it runs under this library, whose settings may give the target a progress thread. The planner
     * applies it, perhaps more than once.
     */
    default Operation prepare(Operation op) {
        return op;
    }

    /**
     * A library's answer.
     *
     * @param schedule empty where the library refuses the operation
     * @param rule the rule that fired, with its figures
     * @param holdsUpToBytes the schedule is the same for every size from the one asked about up to this one
     */
    record Choice(Optional<Schedule> schedule, String rule, long holdsUpToBytes) {}
}
