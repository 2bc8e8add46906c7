package org.wireplan.executor;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.interpreter.Connection;
import org.wireplan.executor.interpreter.Program;
import org.wireplan.executor.load.Bench;
import org.wireplan.executor.load.Team;
import org.wireplan.executor.load.Transfers;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Schedule;

/** A cluster's schedules, each chosen and made ready once, and their routes between pairs of ranks. */
final class Routes {
    private record Key(Operation op, int origin, int target) {}

    private final HardwareProfile machine;
    private final Placement placement;
    private final Bench bench;
    private final Fabric fabric;
    private final Function<Operation, Schedule> choose;
    private final Map<Operation, Schedule> schedules = new HashMap<>();
    private final Map<Operation, Program> programs = new HashMap<>();
    private final Map<Key, Connection> routes = new HashMap<>();
    private @Nullable Transfers barrier;

    Routes(
            HardwareProfile machine,
            Placement placement,
            Bench bench,
            Fabric fabric,
            Function<Operation, Schedule> choose) {
        this.machine = machine;
        this.placement = placement;
        this.bench = bench;
        this.fabric = fabric;
        this.choose = choose;
    }

    int queueDepth() {
        return machine.nic().queueDepth();
    }

    Team newBarrier(Team.Owner owner) {
        if (barrier == null) {
            Operation op =
                    Operation.of(OperationKind.BARRIER, 0).withRanks(placement.ranks(), placement.ranksPerNode());
            Schedule schedule = choose.apply(op);
            if (!(schedule.flow() instanceof Collective flow)) {
                throw new IllegalArgumentException(schedule.protocol() + " is not a barrier");
            }
            barrier = new Transfers(bench, fabric, machine, op, flow);
        }
        return new Team(barrier, owner);
    }

    Connection route(Operation op, int origin, int target) {
        return routes.computeIfAbsent(new Key(op, origin, target), this::newRoute);
    }

    private Connection newRoute(Key key) {
        boolean sameNode = placement.nodeOf(key.origin) == placement.nodeOf(key.target);
        Peer peer = sameNode ? Peer.NODE : Peer.REMOTE;
        Operation op = key.op.withPeer(key.origin == key.target ? Peer.SELF : peer);
        return new Connection(
                programs.computeIfAbsent(op, this::newProgram), fabric.port(key.origin), fabric.port(key.target));
    }

    private Program newProgram(Operation op) {
        Schedule schedule = schedules.computeIfAbsent(op, choose);
        return new Program(new Costs(machine, op, schedule), schedule.flow(), bench.memory, bench.tally, true);
    }
}
