/** The critical path of one operation that is alone on the machine. Uses {@code cost.graph}. */
@NullMarked
package org.wireplan.cost.latency;

import org.jspecify.annotations.NullMarked;
