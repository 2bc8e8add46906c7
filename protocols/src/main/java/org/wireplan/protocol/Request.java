package org.wireplan.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Place;

/**
 * An operation and a machine as one {@link Recipe} sees them. It collects the reasons for a refusal. A recipe asks about
 * the size only through {@link #fits} and {@link #limit}, which is how tables learn where its answer may change.
 */
public final class Request {
    /** What a wrapping recipe changes for the one inside it. */
    record View(Role driver, boolean mapped, boolean packedByHand) {
        static final View PLAIN = new View(Role.ORIGIN, false, false);
    }

    private final Operation op;
    private final HardwareProfile machine;
    private final long forcedFragmentBytes;
    private final View view;
    private final Findings findings;

    Request(Operation op, HardwareProfile machine, long forcedFragmentBytes) {
        this(op, machine, forcedFragmentBytes, View.PLAIN, new Findings());
    }

    private Request(Operation op, HardwareProfile machine, long forcedFragmentBytes, View view, Findings findings) {
        this.op = op;
        this.machine = machine;
        this.forcedFragmentBytes = forcedFragmentBytes;
        this.view = view;
        this.findings = findings;
    }

    public Operation op() {
        return op;
    }

    public HardwareProfile machine() {
        return machine;
    }

    /** Whether the payload is at most this large. */
    public boolean fits(long bytes) {
        if (op.sizeBytes() > bytes) {
            return false;
        }
        findings.holdsUpToBytes = Math.min(findings.holdsUpToBytes, bytes);
        return true;
    }

    /** Refuses a payload that, with its header, is over the limit that the profile's {@code key} sets. */
    public void limit(String key, long limitBytes, long headerBytes) {
        if (!fits(limitBytes - headerBytes)) {
            refuse(new Reason.OverLimit(op.sizeBytes(), headerBytes, key, limitBytes));
        }
    }

    public void require(boolean condition, String otherwise) {
        if (!condition) {
            refuse(new Reason.Unsuited(otherwise));
        }
    }

    /** As {@link #require}, for a condition without which the protocol would have no point. */
    void appliesIf(boolean condition, String otherwise) {
        if (!condition) {
            refuse(new Reason.Needless(otherwise));
        }
    }

    /** Returns the section, and refuses if the profile lacks it. */
    public <T> @Nullable T need(@Nullable T section, String key) {
        if (section == null) {
            refuse(new Reason.Lacks(key));
        }
        return section;
    }

    public void needContiguous(Role role) {
        require(
                isContiguous(role),
                role == Role.ORIGIN ? "the origin is not contiguous" : "the target is not contiguous");
    }

    public void refuse(Reason reason) {
        findings.add(reason);
    }

    public boolean isRefused() {
        return !findings.reasons.isEmpty();
    }

    /** Whether the payload is one block at this end. */
    public boolean isContiguous(Role role) {
        return fits(user(role).layout(op).blockStart(1));
    }

    /** Where this end's data is taken from or put. */
    public Place user(Role role) {
        boolean packed = view.packedByHand() && !fits(op.end(role).layout().blockStart(1));
        return Place.of(role, packed ? Place.Buffer.PACKED : Place.Buffer.USER);
    }

    boolean isInGpu(Role role) {
        return op.end(role).memory() == Memory.GPU;
    }

    /** The rank that the data leaves. */
    Role source() {
        return op.destination().other();
    }

    /** The rank that posts the writes or reads. */
    Role driver() {
        return view.driver();
    }

    boolean isMapped() {
        return view.mapped();
    }

    long forcedFragmentBytes() {
        return forcedFragmentBytes;
    }

    Request drivenBy(Role driver) {
        return seenAs(new View(driver, view.mapped(), view.packedByHand()), findings);
    }

    Request mapped() {
        return seenAs(new View(view.driver(), true, view.packedByHand()), findings);
    }

    /** A request for the packed copies, whose refusals are its own. */
    Request packedByHand() {
        return seenAs(new View(view.driver(), view.mapped(), true), new Findings());
    }

    private Request seenAs(View other, Findings kept) {
        return new Request(op, machine, forcedFragmentBytes, other, kept);
    }

    List<Reason> reasons() {
        return findings.reasons;
    }

    long holdsUpToBytes() {
        return findings.holdsUpToBytes;
    }
}
