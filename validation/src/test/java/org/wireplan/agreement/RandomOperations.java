package org.wireplan.agreement;

import java.util.Random;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** Seeded operations of every kind, with odd sizes, layouts that do not line up, and every condition. */
final class RandomOperations {
    private final Random random;
    private final HardwareProfile machine;

    RandomOperations(long seed, HardwareProfile machine) {
        this.random = new Random(seed * 0xD1B54A32D192ED03L);
        this.machine = machine;
    }

    Operation next() {
        OperationKind kind = pick(
                OperationKind.PUT,
                OperationKind.PUT,
                OperationKind.PUT,
                OperationKind.GET,
                OperationKind.GET,
                OperationKind.SEND,
                OperationKind.SEND,
                OperationKind.SEND,
                OperationKind.MEMSET,
                OperationKind.ATOMIC,
                OperationKind.FETCH_ATOMIC,
                OperationKind.CSWAP,
                OperationKind.ACCUMULATE,
                OperationKind.GET_ACCUMULATE);
        Goal goal = pick(Goal.LATENCY, Goal.LATENCY, Goal.LATENCY, Goal.DELIVERY, Goal.LOCAL, Goal.THROUGHPUT);
        Operation op = Operation.of(kind, 8).withGoal(goal);
        if (kind.reduces()) {
            op = op.withDatatype(pick(Datatype.INT64, Datatype.INT64, Datatype.UINT32, Datatype.DOUBLE));
            op = kind == OperationKind.CSWAP ? op : op.withAtomicOp(pick(AtomicOp.SUM, AtomicOp.MAX, AtomicOp.SWAP));
        }
        if (!kind.isSingleElement()) {
            long most = (kind.reduces() ? 16 << 10 : 2 << 20) / (goal == Goal.THROUGHPUT ? 16 : 1);
            op = op.withSize(units(1, most, op));
            op = kind != OperationKind.MEMSET && rarely(3) ? op.withOriginLayout(layout(op)) : op;
            op = rarely(3) ? op.withTargetLayout(layout(op)) : op;
        }
        return withTarget(withBuffers(op));
    }

    private Operation withBuffers(Operation plain) {
        Operation op = rarely(5) ? plain.withReuse(pick(1, 1, 7)) : plain;
        op = rarely(10)
                ? op.withTarget(op.target().with(pick(RegistrationState.UNREGISTERED, RegistrationState.OUTSIDE)))
                : op;
        op = rarely(20) ? op.withOrigin(op.origin().with(RegistrationState.OUTSIDE)) : op;
        if (machine.gpu() != null && rarely(2)) {
            op = op.withMemory(pick(Memory.values()), pick(Memory.values()));
            op = rarely(3) ? op.withResultMemory(pick(Memory.values())) : op;
        }
        return op;
    }

    private Operation withTarget(Operation op) {
        Peer peer = rarely(6) ? pick(Peer.NODE, Peer.NODE, Peer.SELF) : Peer.REMOTE;
        TargetState target = TargetState.READY;
        if (peer != Peer.SELF && rarely(6)) {
            target = target.busyFor(1000 * Math.pow(300, random.nextDouble()));
            target = machine.host().progressWakeup() != null && rarely(3) ? target.withProgressThread() : target;
        }
        if (op.kind() == OperationKind.SEND && rarely(4)) {
            target = target.receivingLate(pick(0, 20_000));
        }
        return op.withPeer(peer).withTargetState(target);
    }

    private Layout layout(Operation op) {
        long size = op.sizeBytes();
        long least = Math.max(1, size / (op.goal() == Goal.THROUGHPUT ? 32 : 1000));
        if (!rarely(5)) {
            long block = units(least, size, op);
            return Layout.strided(block, block + units(1, 2 * block, op));
        }
        int blocks = (int) Math.min(size / op.unitBytes(), 1 + random.nextInt(op.goal() == Goal.THROUGHPUT ? 20 : 300));
        long[] offsets = new long[blocks];
        long[] lengths = new long[blocks];
        long left = size;
        for (int i = 0; i < blocks; i++) {
            long room = left - (long) (blocks - 1 - i) * op.unitBytes();
            lengths[i] = i == blocks - 1 ? left : Math.min(room, units(1, 6 * size / blocks, op));
            offsets[i] = i == 0 ? 0 : offsets[i - 1] + lengths[i - 1] + units(1, 200, op);
            left -= lengths[i];
        }
        return Layout.blocks("list of " + blocks, offsets, lengths);
    }

    /** Whole elements, spread evenly on a logarithmic scale. */
    private long units(long least, long most, Operation op) {
        double bytes = (double) least * Math.pow((double) most / (double) least, random.nextDouble());
        return Math.max(1, (long) bytes / op.unitBytes()) * op.unitBytes();
    }

    private boolean rarely(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... values) {
        return values[random.nextInt(values.length)];
    }
}
