package org.wireplan.operation;

import org.wireplan.layout.Layout;
import org.wireplan.profile.Memory;

/** The user's buffer at one end of an operation. */
public record End(Layout layout, Memory memory, RegistrationState pinning) {
    /** Contiguous, registered host memory. */
    public static final End PLAIN = new End(Layout.contiguous(), Memory.HOST, RegistrationState.REGISTERED);

    public End with(Layout newLayout) {
        return new End(newLayout, memory, pinning);
    }

    public End with(Memory newMemory) {
        return new End(layout, newMemory, pinning);
    }

    public End with(RegistrationState newPinning) {
        return new End(layout, memory, newPinning);
    }
}
