package org.wireplan.cost.latency;

import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.Path;

/** When a flow's last fragment gets to the end of each stage, and the backlog that the flow leaves. */
public interface Timing extends Backlog {
    StageGraph graph();

    Path end(int stage);
}
