package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** Which time counts. */
public enum Goal {
    /** Until the origin knows that the operation is complete, or a send is received. */
    LATENCY,
    /** Until the data is visible at its destination. */
    DELIVERY,
    /** Until the origin's buffer is free. */
    LOCAL,
    /** What one more operation adds to a long stream. */
    THROUGHPUT;

    public static Goal parse(String text) {
        return Words.parse(text, "a goal", Goal.class, Map.of("bandwidth", THROUGHPUT));
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
