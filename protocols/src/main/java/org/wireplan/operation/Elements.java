package org.wireplan.operation;

import org.jspecify.annotations.Nullable;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Memory;

/**
 * What an atomic or an accumulate computes. Other operations ignore it.
 *
 * @param resultMemory where the fetched values go, contiguously; null for the origin's kind of memory
 */
public record Elements(
        Datatype datatype, AtomicOp op, @Nullable Memory resultMemory, Window window) {
    static final Elements INT64_SUM = new Elements(Datatype.INT64, AtomicOp.SUM, null, Window.DEFAULT);
}
