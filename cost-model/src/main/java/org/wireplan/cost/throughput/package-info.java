/** A stream's bottleneck, and on request a simulation of its queueing. Observes {@code cost.latency}. */
@NullMarked
package org.wireplan.cost.throughput;

import org.jspecify.annotations.NullMarked;
