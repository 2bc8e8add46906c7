package org.wireplan.cost.latency;

import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.Line;
import org.wireplan.operation.Role;

/** Adds up how long each rank's CPU works for one operation. */
public final class CpuTime implements StageObserver {
    private double originFixed;
    private double originPerByte;
    private double targetFixed;
    private double targetPerByte;

    @Override
    public void add(StageGraph graph, Line times) {
        Line origin = graph.occupancy.cpu(Role.ORIGIN).times(times);
        Line target = graph.occupancy.cpu(Role.TARGET).times(times);
        originFixed += origin.fixed();
        originPerByte += origin.perByte();
        targetFixed += target.fixed();
        targetPerByte += target.perByte();
    }

    public Line of(Role role) {
        boolean origin = role == Role.ORIGIN;
        return new Line(origin ? originFixed : targetFixed, origin ? originPerByte : targetPerByte);
    }
}
