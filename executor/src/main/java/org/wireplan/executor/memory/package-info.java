/**
 * Off-heap memory: one address space, the buffers in it, and the patterns that fill them. Knows no time, and uses no
 * other package of the executor.
 */
@NullMarked
package org.wireplan.executor.memory;

import org.jspecify.annotations.NullMarked;
