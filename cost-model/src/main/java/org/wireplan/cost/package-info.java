/**
 * Prices a schedule as the longest path through its stages, in work that does not grow with the message. Every time is
 * a line in the payload size, with the size up to which it holds. This package is the way in, and picks the method.
 * Those beneath it stack as linear, graph, latency, throughput and contention. None sees the executor.
 */
@NullMarked
package org.wireplan.cost;

import org.jspecify.annotations.NullMarked;
