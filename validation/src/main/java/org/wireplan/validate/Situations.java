package org.wireplan.validate;

import static org.wireplan.profile.OperationKind.ACCUMULATE;
import static org.wireplan.profile.OperationKind.CSWAP;
import static org.wireplan.profile.OperationKind.MEMSET;
import static org.wireplan.profile.OperationKind.SEND;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** The circumstances under which one kind of operation is tried. Their sizes are left to the sweep. */
final class Situations {
    private static final TargetState BUSY = TargetState.READY.busyFor(20_000);
    private static final Layout SMALL_BLOCKS = Layout.strided(64, 256);

    private final Operation plain;
    private final List<Operation> all = new ArrayList<>();

    private Situations(OperationKind kind) {
        plain = Operation.of(kind, 0).withDatatype(Datatype.INT64);
    }

    static List<Operation> of(OperationKind kind) {
        if (kind == OperationKind.BARRIER) {
            return List.of(barrier(2, 1), barrier(9, 1), barrier(100, 1), barrier(32, 8));
        }
        Situations situations = new Situations(kind);
        situations.addConditions();
        situations.addRegistration();
        if (!kind.isSingleElement()) {
            situations.addLayouts();
        }
        if (kind.reduces()) {
            situations.addElements();
        }
        situations.addGpus();
        if (kind.canBeBatched()) {
            situations.addBatches();
        }
        return situations.all;
    }

    private static Operation barrier(int ranks, int ranksPerNode) {
        return Operation.of(OperationKind.BARRIER, 0).withRanks(ranks, ranksPerNode);
    }

    private void addConditions() {
        for (Goal goal : Goal.values()) {
            all.add(plain.withGoal(goal));
        }
        all.add(plain.withTargetState(BUSY));
        all.add(plain.withTargetState(BUSY.withProgressThread()));
        if (plain.kind().isOneSided()) {
            all.add(plain.withTargetState(BUSY).withProgress(ProgressMode.NONE));
        }
        all.add(plain.withPeer(Peer.NODE));
        all.add(plain.withPeer(Peer.SELF));
        if (plain.kind().isSingleElement() && plain.kind() != CSWAP) {
            all.add(plain.withRanks(16, 1));
            all.add(plain.withRanks(12, 4));
        }
        if (plain.kind() == SEND) {
            all.add(plain.withTargetState(TargetState.READY.receivingLate(0)));
            all.add(plain.withTargetState(TargetState.READY.receivingLate(30_000)));
            all.add(plain.withTargetState(TargetState.READY.receivingLate(30_000))
                    .withGoal(Goal.LOCAL));
        }
    }

    private void addRegistration() {
        all.add(plain.withTarget(plain.target().with(RegistrationState.UNREGISTERED)));
        all.add(plain.withTarget(plain.target().with(RegistrationState.OUTSIDE)));
        if (plain.kind() != MEMSET) {
            all.add(plain.withReuse(1));
            all.add(plain.withReuse(10));
            all.add(plain.withOrigin(plain.origin().with(RegistrationState.OUTSIDE)));
        }
    }

    private void addLayouts() {
        Layout face = Layout.parse(
                "subarray:24x24x24:24x24x1", plain.elements().datatype().bytes());
        Layout box = Layout.parse(
                "subarray:16x16x32:6x8x12:1x2x3", plain.elements().datatype().bytes());
        all.add(plain.withTargetLayout(SMALL_BLOCKS));
        all.add(plain.withTargetLayout(box));
        if (plain.kind() == MEMSET) {
            return;
        }
        all.add(plain.withOriginLayout(Layout.strided(8, 16)));
        all.add(plain.withOriginLayout(Layout.strided(8192, 12_288)));
        all.add(plain.withOriginLayout(Layout.strided(200, 256)).withTargetLayout(Layout.strided(312, 320)));
        all.add(plain.withOriginLayout(face));
        all.add(plain.withOriginLayout(face).withTargetLayout(box));
        if (!plain.kind().reduces()) {
            all.add(plain.withOriginLayout(SMALL_BLOCKS).withGoal(Goal.LOCAL));
            all.add(plain.withOriginLayout(Layout.strided(1024, 2048)).withGoal(Goal.THROUGHPUT));
            all.add(plain.withOriginLayout(Layout.strided(1024, 2048)).withReuse(2));
        }
    }

    private void addElements() {
        for (Datatype type : List.of(Datatype.INT32, Datatype.UINT64, Datatype.DOUBLE)) {
            all.add(plain.withDatatype(type));
        }
        all.add(plain.withDatatype(Datatype.DOUBLE).withTargetState(BUSY));
        if (!plain.kind().isSingleElement()) {
            all.add(plain.withDatatype(Datatype.DOUBLE).withOrdering(Set.of()));
        }
        if (plain.kind() == CSWAP) {
            return;
        }
        all.add(plain.withDatatype(Datatype.FLOAT).withAtomicOp(AtomicOp.MAX));
        all.add(plain.withDatatype(Datatype.UINT32).withAtomicOp(AtomicOp.BXOR));
        all.add(plain.withAtomicOp(plain.kind().fetches() ? AtomicOp.NO_OP : AtomicOp.SWAP));
        if (plain.kind() == ACCUMULATE) {
            all.add(plain.withDatatype(Datatype.INT16).withAtomicOp(AtomicOp.PROD));
        }
    }

    private void addBatches() {
        for (int count : List.of(3, 29, 701)) {
            all.add(plain.withBatch(count));
        }
        all.add(plain.withBatch(50).withGoal(Goal.LOCAL));
        all.add(plain.withBatch(12).withGoal(Goal.THROUGHPUT));
        all.add(plain.withBatch(50).withTargetState(BUSY));
    }

    private void addGpus() {
        all.add(plain.withMemory(Memory.HOST, Memory.GPU));
        if (plain.kind() == MEMSET) {
            return;
        }
        Operation onGpus = plain.withMemory(Memory.GPU, Memory.GPU);
        all.add(plain.withMemory(Memory.GPU, Memory.HOST));
        all.add(onGpus);
        if (plain.kind().fetches()) {
            all.add(plain.withResultMemory(Memory.GPU));
        }
        if (!plain.kind().reduces()) {
            all.add(onGpus.withReuse(1));
            all.add(onGpus.withPeer(Peer.NODE));
            all.add(onGpus.withGoal(Goal.THROUGHPUT));
            all.add(onGpus.withOriginLayout(SMALL_BLOCKS));
        }
    }
}
