package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.operation.Role;
import org.wireplan.profile.ActiveMessages;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Host;
import org.wireplan.schedule.Place;

/** The places that a program uses, each with the limit that the machine sets on its size. */
final class Slots {
    static final Place DESCRIPTION = Place.of(Role.ORIGIN, Place.Buffer.DESCRIPTION);
    static final Place DESCRIPTION_COPY = Place.of(Role.TARGET, Place.Buffer.DESCRIPTION);

    private final Program program;
    private final List<Slot> slots = new ArrayList<>();

    Slots(Program program) {
        this.program = program;
    }

    Slot of(Place place) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).place.equals(place)) {
                return slots.get(i);
            }
        }
        Slot slot = program.costs.ownBuffers ? unlimited(place) : limited(place, program.costs);
        slots.add(slot);
        return slot;
    }

    private Slot limited(Place place, Costs costs) {
        Gpu gpu = costs.machine.gpu();
        ActiveMessages am = costs.machine.am();
        return switch (place.buffer()) {
            case BOUNCE ->
                costs.machine.host().buffers() == null && am != null && program.receivesInto(place)
                        ? new Slot(program, place, am.mediumLimitBytes(), "am.medium_limit")
                        : pooled(place, costs.machine.host().buffers(), "host.buffers");
            case STAGING, DEVICE ->
                pooled(place, gpu == null ? null : gpu.copy().buffers(), "gpu.buffers");
            case UNEXPECTED ->
                am == null || costs.toSelf
                        ? unlimited(place)
                        : new Slot(program, place, am.unexpectedLimitBytes(), "am.unexpected_limit");
            case USER, PACKED, DESCRIPTION, DESCRIPTOR -> unlimited(place);
        };
    }

    private Slot pooled(Place place, Host.@Nullable Buffers pool, String section) {
        return pool == null
                ? new Slot(program, place, Slot.LACKING, section)
                : new Slot(program, place, pool.sizeBytes(), section + ".size");
    }

    private Slot unlimited(Place place) {
        return new Slot(program, place, Long.MAX_VALUE, "");
    }
}
