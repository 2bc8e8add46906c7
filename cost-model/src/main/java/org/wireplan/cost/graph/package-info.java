/** One fragment as a graph of stages, each on the resource that it occupies. Uses {@code cost.linear}. */
@NullMarked
package org.wireplan.cost.graph;

import org.jspecify.annotations.NullMarked;
