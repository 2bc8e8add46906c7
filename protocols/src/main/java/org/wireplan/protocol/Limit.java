package org.wireplan.protocol;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.units.Sizes;

/** The most bytes that a profile key allows in one piece, of which a header takes some. */
record Limit(String key, long bytes, long headerBytes) {

    /** A reduction is slow enough for fragments smaller than a packet to pay. */
    private static final long LEAST_REDUCED_BYTES = 512;

    private static final long PAGE_BYTES = 4096;

    static Limit maxMessage(Request request, long headerBytes) {
        return new Limit("nic.max_message", request.machine().nic().maxMessageBytes(), headerBytes);
    }

    Limit and(Limit other) {
        return other.room() < room() ? other : this;
    }

    /** Refuses a payload that does not fit in one piece. */
    void holdAll(Request request) {
        request.limit(key, bytes, headerBytes);
    }

    /** The largest fragment, in whole elements. Refuses if not even one fits. */
    long largestFragment(Request request) {
        int unit = request.op().unitBytes();
        if (room() < unit) {
            request.refuse(new Reason.OverLimit(unit, headerBytes, key, bytes));
            return unit;
        }
        return room() - room() % unit;
    }

    /** The fragment sizes to try: the powers of two from the MTU or less, and the largest, until one holds the payload. */
    List<Long> fragments(Request request) {
        long largest = largestFragment(request);
        long forced = request.forcedFragmentBytes();
        if (forced > largest) {
            request.refuse(new Reason.Unsuited(
                    "a fragment of " + Sizes.format(forced) + " is over " + key + " (" + Sizes.format(bytes) + ")"));
        }
        if (request.isRefused()) {
            return List.of();
        }
        if (forced > 0) {
            return List.of(forced);
        }
        List<Long> sizes = new ArrayList<>();
        OperationKind kind = request.op().kind();
        long least = Math.min(
                request.machine().link().mtuBytes(),
                kind.reduces() && request.op().batch() == 1
                        ? LEAST_REDUCED_BYTES
                        : kind.isOneSided() ? PAGE_BYTES : Cut.ANY);
        long first = Math.max(least, request.op().unitBytes());
        for (long size = Long.highestOneBit(2 * Math.min(first, largest) - 1); size < largest; size *= 2) {
            sizes.add(size);
            if (request.fits(size)) {
                return sizes;
            }
        }
        sizes.add(largest);
        return sizes;
    }

    long room() {
        return bytes - headerBytes;
    }
}
