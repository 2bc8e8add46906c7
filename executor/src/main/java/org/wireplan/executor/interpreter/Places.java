package org.wireplan.executor.interpreter;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Place.Content;
import org.wireplan.schedule.Step;

/** The buffers that a step names. One that works on a single buffer has it as both {@code from} and {@code to}. */
record Places(
        @Nullable Place from,
        @Nullable Place to,
        @Nullable Place compare,
        @Nullable Place compareTo,
        @Nullable Place old) {

    static Places of(Step step) {
        Action action = step.action();
        if (action instanceof Action.Copy copy) {
            return between(copy.from(), copy.to());
        } else if (action instanceof Action.Fill fill) {
            return between(fill.to(), fill.to());
        } else if (action instanceof Action.Register register) {
            return between(register.place(), register.place());
        } else if (action instanceof Action.Write write) {
            return between(write.from(), write.to());
        } else if (action instanceof Action.Read read) {
            return between(read.from(), read.to());
        } else if (action instanceof Action.Reduce reduce) {
            return new Places(reduce.operand(), reduce.into(), reduce.compare(), null, reduce.old());
        } else if (action instanceof Action.Atomic atomic) {
            return new Places(atomic.operand(), Place.user(step.who().other()), atomic.compare(), null, atomic.old());
        } else if (action instanceof Action.Message message && message.cargo() != null) {
            return of(message.cargo());
        }
        return between(null, null);
    }

    private static Places of(Action.Cargo cargo) {
        Place from = cargo.from();
        Place to = cargo.to();
        return cargo.withCompare()
                ? new Places(from, to, from.holding(Content.COMPARE), to.holding(Content.COMPARE), null)
                : between(from, to);
    }

    private static Places between(@Nullable Place from, @Nullable Place to) {
        return new Places(from, to, null, null, null);
    }

    List<@Nullable Place> all() {
        return Arrays.asList(from, to, compare, compareTo, old);
    }

    static boolean holdsWholePayload(Place place) {
        return switch (place.buffer()) {
            case USER, PACKED, UNEXPECTED, DESCRIPTION -> true;
            case DESCRIPTOR, BOUNCE, STAGING, DEVICE -> false;
        };
    }
}
