/**
 * A rank's software: turns a schedule into a {@link org.wireplan.executor.interpreter.Program}, and runs any number of
 * operations by it without blocking. Of the fabric it sees only ports and the work that they take, and it cannot read
 * the clock. Uses fabric and memory, and the clock's events as jobs for a CPU.
 */
@NullMarked
package org.wireplan.executor.interpreter;

import org.jspecify.annotations.NullMarked;
