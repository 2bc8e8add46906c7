package org.wireplan.profile;

import org.jspecify.annotations.Nullable;

/**
 * One entry of a profile's {@code thresholds}: a choice that a site has fixed. A null condition matches anything.
 *
 * @param toBytes inclusive; {@link Long#MAX_VALUE} for no end
 * @param use a family, such as {@code zcopy}, or a protocol, such as {@code zcopy/write}
 * @param memory {@code GPU} matches when either end is in GPU memory, {@code HOST} when neither is
 */
public record SiteThreshold(
        OperationKind op,
        long fromBytes,
        long toBytes,
        String use,
        @Nullable Shape layout,
        @Nullable Memory memory,
        @Nullable Peer peer,
        @Nullable Goal goal) {

    /** {@code STRIDED} matches when either end is not contiguous. */
    public enum Shape {
        CONTIGUOUS,
        STRIDED
    }
}
