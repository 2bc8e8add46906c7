package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.memory.Region;
import org.wireplan.schedule.Until;

/**
 * One use of a {@link Verb}. Software says on which bytes, and starts it at a {@link Port}. It may use it again once the
 * listener has heard all three moments.
 */
@SuppressWarnings("NullAway.Init") // its owner sets the regions before each start
public abstract class Work extends Event {
    final Listener listener;

    long first;
    long bytes;
    Region from;
    Region to;
    byte fillValue;

    @Nullable
    Region compare;

    @Nullable
    Region compareTo;

    @Nullable
    Region old;

    Work(Listener listener) {
        this.listener = listener;
    }

    /** Sets its range of the payload, and the regions that it goes between. A message with no payload needs none. */
    public final void on(long firstPosition, long length, Region source, Region destination) {
        first = firstPosition;
        bytes = length;
        from = source;
        to = destination;
    }

    /** Sets where the compare values are, where a message takes them, and where the old elements go. */
    public final void with(@Nullable Region compares, @Nullable Region comparesTo, @Nullable Region oldElements) {
        compare = compares;
        compareTo = comparesTo;
        old = oldElements;
    }

    public final void fillWith(byte value) {
        fillValue = value;
    }

    abstract void start(Port near, Port far);

    final void reachAllMoments() {
        listener.reached(Until.POSTED);
        listener.reached(Until.ARRIVED);
        listener.reached(Until.COMPLETED);
    }
}
