package org.wireplan.audit;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.wireplan.cost.CostModel;
import org.wireplan.operation.Operation;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Schedule;

/** A machine's times for the schedules seen so far. Most settings change few choices, so they are kept. */
final class Prices {
    private static final double PICOSECOND = 1e-3;

    private record Priced(Operation op, Schedule schedule) {}

    private final HardwareProfile machine;
    private final Map<Priced, Double> known = new HashMap<>();

    Prices(HardwareProfile machine) {
        this.machine = machine;
    }

    /** Empty where the library would fail, or needs a progress thread that the machine lacks. */
    Optional<Schedule> choice(LibraryPolicy policy, Operation prepared) {
        boolean lacksThread = prepared.conditions().target().progressThread()
                && machine.host().progressWakeup() == null;
        return lacksThread ? Optional.empty() : policy.choose(prepared, machine).schedule();
    }

    double nanos(Operation op, Schedule schedule) {
        return known.computeIfAbsent(
                new Priced(op, schedule),
                key -> Math.max(
                        PICOSECOND, CostModel.price(op, schedule, machine).timeNanos()));
    }
}
