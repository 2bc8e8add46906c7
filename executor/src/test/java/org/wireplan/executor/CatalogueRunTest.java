package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.End;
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
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;

/** Whatever the catalogue offers must keep the hardware's rules and deliver the right bytes. */
class CatalogueRunTest {
    private static final int CASES = Integer.getInteger("wireplan.cases", 800);

    private final Random random = new Random(7);

    @Test
    void everyOfferedScheduleVerifies() {
        List<HardwareProfile> machines = new ArrayList<>();
        Profiles.builtInNames().forEach(name -> machines.add(Profiles.load(name).profile()));
        machines.add(Fixtures.textbook("nic.queue_depth=1", "link.rails=2", "nic.max_message=3000"));
        List<Protocol> protocols = new ArrayList<>(Catalogue.standard().protocols());
        protocols.add(Catalogue.standard().byHand());
        Map<String, String> failures = new TreeMap<>();
        Set<String> seen = new TreeSet<>();
        for (int i = 0; i < CASES; i++) {
            HardwareProfile machine = machines.get(random.nextInt(machines.size()));
            Operation op = possibleOperation(machine);
            for (Protocol protocol : protocols) {
                List<Schedule> offered =
                        protocol.concerns(op) ? protocol.offer(op, machine).schedules() : List.of();
                if (!offered.isEmpty()) {
                    seen.add(protocol.id());
                    Execution run = Executor.run(op, offered.get(random.nextInt(offered.size())), machine);
                    run.problems()
                            .forEach(problem -> failures.putIfAbsent(
                                    protocol.id(), problem + " " + machine.name() + " " + op + "\n"));
                }
            }
        }
        assertThat(failures).isEmpty();
        assertThat(seen).hasSizeGreaterThan(protocols.size() * 3 / 4);
    }

    @Test
    void everyAtomicOpOnEveryTypeMatchesTheReference() {
        for (Datatype type : Datatype.values()) {
            for (AtomicOp atomicOp : AtomicOp.values()) {
                if (!(type.isFloatingPoint() && atomicOp.needsIntegers())) {
                    OperationKind kind =
                            atomicOp == AtomicOp.CSWAP ? OperationKind.CSWAP : OperationKind.GET_ACCUMULATE;
                    Operation op = Operation.of(kind, 2400)
                            .withDatatype(type)
                            .withAtomicOp(atomicOp)
                            .withRanks(3, 1);
                    assertThat(Fixtures.run("am/medium", op, Fixtures.TEXTBOOK).problems())
                            .as("%s on %s", atomicOp, type)
                            .isEmpty();
                }
            }
        }
    }

    private Operation possibleOperation(HardwareProfile machine) {
        while (true) {
            try {
                return conditions(operation(machine), machine).checked();
            } catch (InputException impossible) {
                // Draw another.
            }
        }
    }

    private Operation operation(HardwareProfile machine) {
        OperationKind kind = pick(OperationKind.POINT_TO_POINT.toArray(OperationKind[]::new));
        if (kind == OperationKind.BARRIER) {
            kind = OperationKind.SEND;
        }
        Operation op = Operation.of(kind, 0).withDatatype(pick(Datatype.values()));
        if (kind.reduces() && kind != OperationKind.CSWAP) {
            op = op.withAtomicOp(pick(AtomicOp.values()));
        }
        if (!kind.isSingleElement()) {
            op = op.withSize((long) op.unitBytes() * random.nextInt(1 << random.nextInt(kind.reduces() ? 10 : 18)));
        }
        return op.withOrigin(end(op, machine)).withTarget(end(op, machine));
    }

    private End end(Operation op, HardwareProfile machine) {
        long block = op.unitBytes() * (1 + op.sizeBytes() / 256 + random.nextInt(40));
        Layout layout = switch (random.nextInt(6)) {
            case 0 -> Layout.strided(block, block + 1 + random.nextInt(9000));
            case 1 -> op.sizeBytes() == 0 ? Layout.contiguous() : backwards(op.sizeBytes(), block);
            default -> Layout.contiguous();
        };
        Memory memory = machine.gpu() != null && random.nextBoolean() ? Memory.GPU : Memory.HOST;
        return new End(
                layout,
                memory,
                random.nextInt(4) == 0 ? pick(RegistrationState.values()) : RegistrationState.REGISTERED);
    }

    private static Layout backwards(long size, long block) {
        long[] offsets = new long[(int) ((size + block - 1) / block)];
        long[] lengths = new long[offsets.length];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = (offsets.length - i) * (block + 3);
            lengths[i] = Math.min(block, size - i * block);
        }
        return Layout.blocks("backwards", offsets, lengths);
    }

    private Operation conditions(Operation op, HardwareProfile machine) {
        TargetState state = TargetState.READY.busyFor(random.nextInt(4) == 0 ? 20_000 : 0);
        if (op.kind() == OperationKind.SEND && random.nextBoolean()) {
            state = state.receivingLate(random.nextInt(2) * 9000);
        }
        if (machine.host().progressWakeup() != null && random.nextInt(8) == 0) {
            state = state.withProgressThread();
        }
        return op.withTargetState(state)
                .withGoal(random.nextInt(8) == 0 ? Goal.THROUGHPUT : Goal.LATENCY)
                .withPeer(random.nextInt(3) == 0 ? pick(Peer.values()) : Peer.REMOTE)
                .withUses(1 + random.nextInt(2))
                .withRanks(random.nextInt(6) == 0 ? 3 : 1, 2);
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
