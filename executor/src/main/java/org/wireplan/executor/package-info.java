/**
 * Runs schedules in a deterministic discrete-event simulation, moving real bytes off-heap. Uses profile, layout,
 * operation and schedule, and never sees a predicted time. Start at {@link org.wireplan.executor.Executor}, or at
 * {@link org.wireplan.executor.Cluster} to issue operations one by one.
 *
 * <p>The packages beneath this one are not exported. Each uses only those after it: load, check, interpreter, fabric,
 * memory and clock.
 */
@NullMarked
package org.wireplan.executor;

import org.jspecify.annotations.NullMarked;
