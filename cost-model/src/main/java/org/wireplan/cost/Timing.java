package org.wireplan.cost;

/** When a flow's last fragment gets to the end of each stage, and the backlog that the flow leaves. */
interface Timing extends Backlog {
    Chain chain();

    Path end(int stage);
}
