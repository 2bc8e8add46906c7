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
        return step.action().accept(new Action.Visitor<>() {
            @Override
            public Places register(Action.Register register) {
                return between(register.place(), register.place());
            }

            @Override
            public Places copy(Action.Copy copy) {
                return between(copy.from(), copy.to());
            }

            @Override
            public Places fill(Action.Fill fill) {
                return between(fill.to(), fill.to());
            }

            @Override
            public Places reduce(Action.Reduce reduce) {
                return new Places(reduce.operand(), reduce.into(), reduce.compare(), null, reduce.old());
            }

            @Override
            public Places match(Action.Match match) {
                return between(null, null);
            }

            @Override
            public Places write(Action.Write write) {
                return between(write.from(), write.to());
            }

            @Override
            public Places read(Action.Read read) {
                return between(read.from(), read.to());
            }

            @Override
            public Places atomic(Action.Atomic atomic) {
                return new Places(
                        atomic.operand(), Place.user(step.who().other()), atomic.compare(), null, atomic.old());
            }

            @Override
            public Places message(Action.Message message) {
                return message.cargo() == null ? between(null, null) : of(message.cargo());
            }

            @Override
            public Places flag(Action.Flag flag) {
                return between(null, null);
            }
        });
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
