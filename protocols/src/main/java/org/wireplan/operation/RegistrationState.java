package org.wireplan.operation;

import java.util.Map;
import org.wireplan.words.Words;

/** Whether the NIC may touch a user's buffer. */
public enum RegistrationState {
    REGISTERED,
    /** Its first use must register it. */
    UNREGISTERED,
    /** It lies outside the registered segment, and cannot be registered. */
    OUTSIDE;

    public static RegistrationState parse(String text) {
        return Words.parse(
                text, "a state of registration", RegistrationState.class, Map.of("outside-segment", OUTSIDE));
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
