package org.wireplan.cost.contention;

import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.linear.Path;

/**
 * One turn of an operation at a facility, when it is alone on the machine. In a pipeline it is that of all fragments.
 *
 * @param start of the first fragment
 * @param end of the last fragment
 * @param first the first fragment's part of {@code busy}
 * @param last the last fragment's part
 * @param window how many fragments can be under way
 * @param finished when the last fragment is through all its stages
 */
public record ServiceDemand(
        Facility facility, Path start, Path end, Path busy, Path first, Path last, int window, Path finished) {}
