/** Simulated time: the clock, the events that wait for it, and what queues behind what. Uses nothing else. */
@NullMarked
package org.wireplan.executor.clock;

import org.jspecify.annotations.NullMarked;
