package org.wireplan.cost;

import org.wireplan.operation.Role;

/** Adds up how long each rank's CPU works for one operation. */
final class CpuTime implements Tally {
    private double originFixed;
    private double originPerByte;
    private double targetFixed;
    private double targetPerByte;

    @Override
    public void add(Chain chain, Line times) {
        Line origin = chain.turns.cpu(Role.ORIGIN).times(times);
        Line target = chain.turns.cpu(Role.TARGET).times(times);
        originFixed += origin.fixed();
        originPerByte += origin.perByte();
        targetFixed += target.fixed();
        targetPerByte += target.perByte();
    }

    Line of(Role role) {
        boolean origin = role == Role.ORIGIN;
        return new Line(origin ? originFixed : targetFixed, origin ? originPerByte : targetPerByte);
    }
}
