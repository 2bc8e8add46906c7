package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.memory.Filler;
import org.wireplan.executor.memory.Region;
import org.wireplan.executor.memory.Tile;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Place;

/** A place that a program uses. It finds each run's buffer for the place, and makes those of the library. */
final class Slot {
    static final long LACKING = -1;

    /** Where a run keeps the buffer. */
    enum Kind {
        /** The user's data at the origin. */
        LOCAL,
        /** The user's data at the target. */
        WINDOW,
        /** Another buffer of the whole payload or description, which the operation has. */
        WHOLE,
        /** A buffer of one frame's range. */
        FRAGMENT
    }

    final Place place;
    final Kind kind;

    private final Program program;
    private final long limitBytes;
    private final String limit;

    /** {@code limit} is the profile's key for {@code limitBytes}, or if that is {@link #LACKING}, what it lacks. */
    Slot(Program program, Place place, long limitBytes, String limit) {
        this.program = program;
        this.place = place;
        this.limitBytes = limitBytes;
        this.limit = limit;
        if (place.equals(Place.user(place.role()))) {
            kind = place.role() == Role.ORIGIN ? Kind.LOCAL : Kind.WINDOW;
        } else {
            kind = Places.holdsWholePayload(place) ? Kind.WHOLE : Kind.FRAGMENT;
        }
    }

    Region in(Scope scope) {
        if (kind == Kind.FRAGMENT) {
            Held held = scope.frame.find(this);
            return held != null && held.opening == scope.frame.openings ? held.region : handOut(scope.frame, held);
        }
        Region region = wholeBuffer(scope.operation);
        return region != null ? region : newWholeBuffer(scope.operation);
    }

    private @Nullable Region wholeBuffer(OperationRun operation) {
        if (kind != Kind.WHOLE) {
            return kind == Kind.LOCAL ? operation.local : operation.window;
        }
        Held held = operation.find(this);
        return held == null ? null : held.region;
    }

    /** A buffer is spoilt each time that it is handed out, so that it never holds the right bytes by chance. */
    private Region handOut(Scope frame, @Nullable Held kept) {
        Held held = kept != null ? kept : frame.keep(this, new Region(program.memory, place, program.costs.op));
        long bytes = frame.to - frame.from;
        checkHolds(bytes);
        held.opening = frame.openings;
        held.region.cover(frame.from, bytes);
        if (program.spoilsBuffers) {
            program.memory.fill(held.region.address(frame.from), bytes, Filler.STALE);
        }
        return held.region;
    }

    private Region newWholeBuffer(OperationRun operation) {
        long bytes = place.buffer() == Place.Buffer.DESCRIPTION ? program.summary.descriptionBytes : program.sizeBytes;
        checkHolds(bytes);
        long address = program.memory.allocate(bytes);
        if (place.equals(Slots.DESCRIPTION)) {
            Tile.random(program.memory, bytes, bytes).fill(0, address, bytes);
        } else {
            program.memory.fill(address, bytes, Filler.STALE);
        }
        Region region = new Region(program.memory, place, program.costs.op).at(address);
        operation.put(region);
        return region;
    }

    private void checkHolds(long bytes) {
        if (bytes > limitBytes) {
            throw limitBytes == LACKING ? Violation.lacking(limit) : Violation.over(bytes, limitBytes, limit);
        }
    }
}
