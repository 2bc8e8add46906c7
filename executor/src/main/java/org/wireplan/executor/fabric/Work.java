package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.memory.Region;

/** One use of a {@link Verb}. Software submits it to a {@link Port}, and says on which bytes when its turn comes. */
@SuppressWarnings("NullAway.Init") // submitting sets the ports and the context, and its listener the regions
public abstract class Work extends Event {
    final Listener listener;

    Port near;
    Port far;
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

    private Object context;
    private boolean started;

    Work(Listener listener) {
        this.listener = listener;
    }

    final void aim(Port nearPort, Port farPort, Object newContext) {
        near = nearPort;
        far = farPort;
        context = newContext;
        started = false;
    }

    /** What it was submitted with, as a verbs work request has its id. */
    public final Object context() {
        return context;
    }

    /** Sets its range of the payload, and the regions that it goes between. A message with no payload needs none. */
    public final void on(long firstPosition, long length, Region source, Region destination) {
        first = firstPosition;
        bytes = length;
        from = source;
        to = destination;
    }

    /** Sets the range alone, for a step that names no buffer. */
    public final void on(long firstPosition, long length) {
        first = firstPosition;
        bytes = length;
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

    /**
     * Hands it to the hardware. A post that finds the NIC's queue full waits behind those refused before it.
     *
     * @throws Violation if the hardware cannot do it
     */
    public abstract void start();

    /** Reaches all three moments at once, with nothing more done. */
    public final void skip() {
        listener.posted(this);
        listener.arrived(this);
        listener.completed(this);
        listener.ended(this);
    }

    /** Goes on to its next stage, as the CPU or the NIC that it waited for is done. */
    abstract void advance();

    @Override
    public final void fire() {
        if (started) {
            advance();
        } else {
            started = true;
            listener.begin(this);
        }
    }
}
