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

/** Numbers the places that a program uses, so that a run keeps its buffers in a small array and a set of bits. */
final class Slots {
    static final Place DESCRIPTION = Place.of(Role.ORIGIN, Place.Buffer.DESCRIPTION);
    static final Place DESCRIPTION_COPY = Place.of(Role.TARGET, Place.Buffer.DESCRIPTION);

    private final Costs costs;
    private final List<Slot> slots = new ArrayList<>();

    Slots(Costs costs, long descriptionBytes) {
        this.costs = costs;
        if (descriptionBytes > 0) {
            add(DESCRIPTION);
            add(DESCRIPTION_COPY);
        }
    }

    int count() {
        return slots.size();
    }

    @Nullable
    Slot find(Place place) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).place().equals(place)) {
                return slots.get(i);
            }
        }
        return null;
    }

    /** The place's slot, which is new unless it has one. */
    Slot add(Place place) {
        Slot slot = find(place);
        if (slot == null) {
            slot = costs.ownBuffers ? unlimited(place) : limited(place);
            slots.add(slot);
        }
        return slot;
    }

    private Slot limited(Place place) {
        Gpu gpu = costs.machine.gpu();
        ActiveMessages am = costs.machine.am();
        return switch (place.buffer()) {
            case BOUNCE -> pooled(place, costs.machine.host().buffers(), "host.buffers", "host.buffers.size");
            case STAGING, DEVICE ->
                pooled(place, gpu == null ? null : gpu.copy().buffers(), "gpu.buffers", "gpu.buffers.size");
            case UNEXPECTED ->
                am == null || costs.toSelf
                        ? unlimited(place)
                        : slot(place, am.unexpectedLimitBytes(), "am.unexpected_limit");
            case USER, PACKED, DESCRIPTION, DESCRIPTOR -> unlimited(place);
        };
    }

    private Slot pooled(Place place, Host.@Nullable Buffers pool, String section, String sizeKey) {
        return pool == null ? slot(place, Slot.LACKING, section) : slot(place, pool.sizeBytes(), sizeKey);
    }

    private Slot unlimited(Place place) {
        return slot(place, Long.MAX_VALUE, "");
    }

    private Slot slot(Place place, long limitBytes, String limit) {
        return new Slot(
                place,
                slots.size(),
                Places.holdsWholePayload(place),
                place.buffer() == Place.Buffer.DESCRIPTION,
                place.role() == Role.TARGET && place.buffer() == Place.Buffer.USER,
                limitBytes,
                limit);
    }
}
