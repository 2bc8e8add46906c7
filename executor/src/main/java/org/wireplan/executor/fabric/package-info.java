/**
 * The simulated hardware: CPUs, NICs, wires and copy engines. It alone charges time, moves payload and enforces the
 * machine's limits. Software reaches it by giving {@link org.wireplan.executor.fabric.Work} to a
 * {@link org.wireplan.executor.fabric.Port}. Uses clock and memory.
 */
@NullMarked
package org.wireplan.executor.fabric;

import org.jspecify.annotations.NullMarked;
