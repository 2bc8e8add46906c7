package org.wireplan.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a step does with the range of the payload that it is given. */
public sealed interface Action {

    /** One method for each action, so that the compiler finds every place that a new one must reach. */
    interface Visitor<R> {
        R register(Register action);

        R copy(Copy action);

        R fill(Fill action);

        R reduce(Reduce action);

        R match(Match action);

        R write(Write action);

        R read(Read action);

        R atomic(Atomic action);

        R message(Message action);

        R flag(Flag action);
    }

    <R> R accept(Visitor<R> visitor);

    /** The memory that a NIC reads or writes for this action, and which must therefore be registered. */
    default List<Place> reachedByNic() {
        return List.of();
    }

    /** Whether it hands the NIC a descriptor. */
    default boolean isPosted() {
        return this instanceof Write
                || this instanceof Read
                || this instanceof Atomic
                || this instanceof Message
                || (this instanceof Flag flag && flag.remote());
    }

    /** Pins the whole extent of a buffer; or, if {@code cached}, only looks it up in the registration cache. */
    record Register(Place place, boolean cached) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.register(this);
        }
    }

    record Copy(Place from, Place to, Mover mover) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.copy(this);
        }
    }

    /** Stores a memset's value. */
    record Fill(Place to, Mover mover) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.fill(this);
        }
    }

    /**
     * Combines {@code operand} into {@code into} by the operation's atomic op, all at one instant.
     *
     * @param compare the compare values, if that op is a compare-and-swap
     * @param old receives the elements as they were
     */
    record Reduce(
            Place operand,
            Place into,
            @Nullable Place compare,
            @Nullable Place old,
            Mover mover) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.reduce(this);
        }
    }

    /** Waits until the receive of a send is posted. It costs nothing. */
    record Match() implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.match(this);
        }
    }

    /**
     * An RDMA write, inline if it comes from the descriptor.
     *
     * @param immediate it carries a put's signal as immediate data, which the target finds once the payload is in place
     */
    record Write(Place from, Place to, boolean immediate) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.write(this);
        }

        @Override
        public List<Place> reachedByNic() {
            return List.of(from, to);
        }
    }

    /**
     * An RDMA read.
     *
     * @param counted the far NIC counts the bytes out, as Blue Gene/Q's does, so its rank learns that they are read
     */
    record Read(Place from, Place to, boolean counted) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.read(this);
        }

        @Override
        public List<Place> reachedByNic() {
            return List.of(from, to);
        }
    }

    /**
     * The target's NIC applies the operation's atomic op to the target's user buffer.
     *
     * @param compare if given, the NIC does a compare-and-swap instead, on any type of the elements' width
     * @param old receives the elements as they were, once the completion is polled
     * @param inline the operands ride in the descriptor and the result in the completion, so the origin's buffers need
     *     no registration. It must be one element, or within {@code nic.inject_limit}
     */
    record Atomic(
            Place operand,
            @Nullable Place compare,
            @Nullable Place old,
            boolean inline) implements Action {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.atomic(this);
        }

        @Override
        public List<Place> reachedByNic() {
            Place window = Place.user(operand.role().other());
            if (inline) {
                return List.of(window);
            }
            return old == null ? List.of(window, operand) : List.of(window, operand, old);
        }
    }

    /**
     * An active message. It is inline if it comes from the descriptor, or has no cargo and a header that fits.
     *
     * @param describes the header holds the target layout's description
     * @param addressed it also carries an address for each block of the target that its range touches, and is never inline
     */
    record Message(@Nullable Cargo cargo, long headerBytes, boolean describes, boolean addressed) implements Action {
        public static final long ADDRESS_BYTES = 8;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.message(this);
        }

        @Override
        public List<Place> reachedByNic() {
            return cargo == null ? List.of() : List.of(cargo.from(), cargo.to());
        }
    }

    /**
     * Sets a put's signal, a word of the target's registered host memory. If it is done for each fragment, the last one counts.
     *
     * @param remote by an RDMA write, inline if the NIC can; otherwise by a CPU's store, which takes no time of its own
     */
    record Flag(boolean remote) implements Action {
        public static final long BYTES = 8;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.flag(this);
        }
    }

    /**
     * A message's payload. It is a medium one if it lands in a bounce buffer, and otherwise a long one.
     *
     * @param withCompare as many bytes again travel between the same buffers' compare values
     */
    record Cargo(Place from, Place to, boolean withCompare) {}
}
