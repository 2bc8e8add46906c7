package org.wireplan.schedule;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Memory;
import org.wireplan.words.Words;

/** A buffer of one rank. Each kind of buffer exists once for each kind of content. */
public record Place(Role role, Buffer buffer, Content content) {

    /** The first four hold a whole payload; the others hold one fragment, and are always registered. */
    public enum Buffer {
        /** The user's own: the origin's buffers, and the target's window or receive buffer. */
        USER,
        /** A contiguous copy of the user's data, in the same kind of memory, and registered only if that is. */
        PACKED,
        /** Host memory in which a message waits for its receive. */
        UNEXPECTED,
        /** The target layout's description, in host memory. The origin has it from the start. */
        DESCRIPTION,
        /** Inline data. Posting takes it along, so the NIC fetches nothing. */
        DESCRIPTOR,
        /** One of {@code host.buffers}. A message that lands here is a medium one. */
        BOUNCE,
        /** One of {@code gpu.buffers}, in host memory. */
        STAGING,
        /** As large as a staging buffer, but in GPU memory. */
        DEVICE
    }

    /** {@code DATA} is the payload or the operand, and {@code RESULT} the target's old elements. */
    public enum Content {
        DATA,
        COMPARE,
        RESULT
    }

    public static Place of(Role role, Buffer buffer) {
        return new Place(role, buffer, Content.DATA);
    }

    public static Place user(Role role) {
        return of(role, Buffer.USER);
    }

    public static Place bounce(Role role) {
        return of(role, Buffer.BOUNCE);
    }

    public static Place descriptor(Role role) {
        return of(role, Buffer.DESCRIPTOR);
    }

    public Place holding(Content other) {
        return new Place(role, buffer, other);
    }

    public Layout layout(Operation op) {
        return buffer == Buffer.USER && content == Content.DATA ? op.end(role).layout() : Layout.contiguous();
    }

    public Memory memory(Operation op) {
        if (!belongsToUser()) {
            return buffer == Buffer.DEVICE ? Memory.GPU : Memory.HOST;
        }
        return content == Content.RESULT ? op.resultMemory() : op.end(role).memory();
    }

    public RegistrationState pinning(Operation op) {
        return belongsToUser() ? op.end(role).pinning() : RegistrationState.REGISTERED;
    }

    public boolean belongsToUser() {
        return buffer == Buffer.USER || buffer == Buffer.PACKED;
    }

    /** Written out, because linking a record's generated one would slow every start of the command. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place that && role == that.role && buffer == that.buffer && content == that.content;
    }

    @Override
    public int hashCode() {
        return Objects.hash(role, buffer, content);
    }

    @Override
    public String toString() {
        return role + "'s " + Words.of(buffer) + (content == Content.DATA ? "" : " " + Words.of(content)) + " buffer";
    }
}
