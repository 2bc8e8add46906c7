package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.audit.StandardMix;
import org.wireplan.cost.CostModel;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Policy.Choice;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Schedule;

/** Seeded operations under seeded knobs, on every built-in machine. */
class PolicyAgreementTest {
    private static final int CASES = Integer.getInteger("wireplan.cases", 300);
    private static final List<HardwareProfile> MACHINES = Profiles.builtInNames().stream()
            .map(name -> Profiles.load(name).profile())
            .toList();

    /** The settings that choose a version, a layer or a call, which no search tries. */
    private static final Map<Library, List<String>> VARIANTS = Map.of(
            Library.MPICH,
                    List.of(
                            "",
                            "version=4.3",
                            "MPIR_CVAR_CH4_OFI_EAGER_THRESHOLD=4096 MPIR_CVAR_CH4_OFI_PIPELINE_CHUNK_SZ=65536",
                            "sync=true"),
            Library.OPEN_MPI,
                    List.of(
                            "",
                            "call=isend window=allocate",
                            "OMPI_MCA_pml=ob1",
                            "OMPI_MCA_pml=ob1 call=ssend",
                            "OMPI_MCA_pml=ob1 OMPI_MCA_smsc=xpmem window=allocate",
                            "OMPI_MCA_pml=ob1 OMPI_MCA_btl_tcp_flags=send"),
            Library.LIBFABRIC,
                    List.of(
                            "",
                            "call=plain fast_rma=true",
                            "FI_PROVIDER=tcp;ofi_rxm",
                            "FI_PROVIDER=tcp FI_TCP_MAX_SAVED_SIZE=16384",
                            "FI_PROVIDER=efa",
                            "FI_PROVIDER=efa FI_EFA_USE_DEVICE_RDMA=0",
                            "FI_PROVIDER=cxi"));

    private final Random random = new Random(4);

    @ParameterizedTest
    @MethodSource("withRules")
    void everyScheduleDeliversItsBytesInThePredictedTime(Library library) {
        List<Double> errors = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        while (errors.size() < CASES) {
            HardwareProfile machine = any(MACHINES);
            LibraryPolicy policy = policy(library, machine);
            Operation op = policy.prepare(operation(machine));
            Choice choice = policy.choose(op, machine);
            if (choice.schedule().isEmpty()) {
                continue;
            }
            Schedule schedule = choice.schedule().get();
            double predicted = CostModel.price(op, schedule, machine).timeNanos();
            Execution run = Executor.run(op, schedule, machine);
            double error = predicted == run.timeNanos() ? 0 : Math.abs(predicted / run.timeNanos() - 1);
            errors.add(error);
            if (!run.verified() || error > 0.10) {
                faults.add(schedule.protocol() + " on " + machine.name() + ": " + predicted + " against "
                        + run.timeNanos() + run.problems() + " " + op + " "
                        + policy.settings() + "\n");
            }
        }
        Collections.sort(errors);
        assertThat(faults).isEmpty();
        assertThat(errors.get(CASES / 2)).isLessThanOrEqualTo(0.01);
    }

    @ParameterizedTest
    @MethodSource("withRules")
    void aChoiceHoldsAsFarAsItSays(Library library) {
        for (int i = 0; i < CASES; i++) {
            HardwareProfile machine = any(MACHINES);
            LibraryPolicy policy = policy(library, machine);
            Operation op = operation(machine);
            Choice choice = policy.choose(op, machine);
            long last = Math.min(choice.holdsUpToBytes(), Operation.MAX_BYTES);
            assertThat(last).isGreaterThanOrEqualTo(op.sizeBytes());
            if (!op.kind().isSingleElement()) {
                Choice atLast = policy.choose(op.withSize(last - last % op.unitBytes()), machine);
                assertThat(atLast.schedule()).as("%s", op).isEqualTo(choice.schedule());
            }
        }
    }

    @Test
    void everyCandidateComparesManyElementsAsBlueGeneCan() {
        for (HardwareProfile machine : MACHINES) {
            for (long size : List.of(48L, 8192L)) {
                Operation op = Operation.of(OperationKind.GET_ACCUMULATE, size).withAtomicOp(AtomicOp.CSWAP);
                assertThat(Planner.on(machine)
                                .with(Library.BGQ.policy())
                                .plan(op)
                                .candidates())
                        .isNotEmpty()
                        .allSatisfy(candidate -> assertThat(Executor.run(op, candidate.schedule(), machine)
                                        .problems())
                                .isEmpty());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UCX", "MPICH"})
    void anEmptySendTakesNoLongerInGpuMemory(Library library) {
        HardwareProfile machine = Profiles.load("ib-ndr-h100").profile();
        Operation host = Operation.of(OperationKind.SEND, 0);
        Operation gpu = host.withMemory(Memory.GPU, Memory.GPU);
        Execution onHost = Executor.run(
                host, library.policy().choose(host, machine).schedule().orElseThrow(), machine);
        Execution onGpu = Executor.run(
                gpu, library.policy().choose(gpu, machine).schedule().orElseThrow(), machine);

        assertThat(onGpu.problems()).isEmpty();
        assertThat(onGpu.timeNanos()).isLessThanOrEqualTo(onHost.timeNanos());
    }

    @ParameterizedTest
    @CsvSource({
        "SEND, auto,      contiguous, rndv/get/zcopy",
        "SEND, put_zcopy, contiguous, rndv/put/zcopy",
        "PUT,  auto,      contiguous, put/offload/zcopy",
        "PUT,  auto,      256K:512K,  put/offload/zcopy",
        "GET,  auto,      contiguous, get/zcopy"
    })
    void ucxCopiesStraightBetweenTheGpusOfANode(OperationKind kind, String scheme, String layout, String protocol) {
        HardwareProfile machine = Profiles.load("ib-ndr-h100").profile();
        LibraryPolicy ucx = Library.UCX.policy().with("UCX_RNDV_SCHEME", scheme);
        Operation remote = Operation.of(kind, 1 << 20)
                .withMemory(Memory.GPU, Memory.GPU)
                .withTargetLayout(Layout.parse(layout, 1));
        Operation op = remote.withPeer(Peer.NODE);

        Choice choice = ucx.choose(op, machine);
        Schedule schedule = choice.schedule().orElseThrow();
        Execution run = Executor.run(op, schedule, machine);

        assertThat(schedule.protocol()).isEqualTo(protocol);
        assertThat(choice.rule()).endsWith("cuda_ipc");

        assertThat(run.problems()).isEmpty();
        assertThat(CostModel.price(op, schedule, machine).timeNanos()).isCloseTo(run.timeNanos(), withinPercentage(1));
        assertThat(ucx.choose(remote, machine).rule()).doesNotContain("cuda_ipc");
    }

    private LibraryPolicy policy(Library library, HardwareProfile machine) {
        LibraryPolicy policy = library.policy();
        for (String variant : any(VARIANTS.getOrDefault(library, List.of(""))).split(" ", -1)) {
            policy = variant.isEmpty() ? policy : policy.with(List.of(KnobSetting.parse(variant, "")));
        }
        for (Knob<?> knob : policy.knobsOn(machine)) {
            if (!knob.trials().isEmpty() && random.nextInt(4) == 0) {
                policy = policy.with(knob.name(), any(knob.trials()));
            }
        }
        return policy;
    }

    private Operation operation(HardwareProfile machine) {
        OperationKind kind = any(random.nextBoolean() ? StandardMix.KINDS : StandardMix.KINDS.subList(0, 3));
        long size = (long) Math.pow(2, random.nextDouble() * 19) - 1;
        Operation op = Operation.of(kind, kind.isSingleElement() ? 8 : kind.reduces() ? size / 8 * 8 : size);
        if (!kind.isSingleElement()) {
            op = sometimes() && kind != OperationKind.MEMSET ? op.withOriginLayout(layout(size)) : op;
            op = sometimes() ? op.withTargetLayout(layout(size)) : op;
        }
        if (machine.gpu() != null) {
            op = op.withMemory(any(List.of(Memory.values())), any(List.of(Memory.values())));
        }
        op = sometimes() ? op.withReuse(1 + random.nextInt(3)) : op;
        op = random.nextInt(16) == 0 ? op.withOrigin(op.origin().with(RegistrationState.OUTSIDE)) : op;
        op = random.nextInt(16) == 0 ? op.withTarget(op.target().with(any(List.of(RegistrationState.values())))) : op;
        if (sometimes()) {
            op = op.withTargetState(
                    kind == OperationKind.SEND ? TargetState.READY.receivingLate(5e3) : TargetState.READY.busyFor(2e4));
        } else if (sometimes()) {
            op = op.withPeer(any(List.of(Peer.values())));
        }
        return (sometimes() ? op.withGoal(any(List.of(Goal.values()))) : op).checked();
    }

    private Layout layout(long size) {
        long block = 8 * (1 + (long) (size / 8.0 / Math.pow(2, random.nextDouble() * 7)));
        return Layout.strided(block, 2 * block);
    }

    private boolean sometimes() {
        return random.nextInt(4) == 0;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    static Stream<Library> withRules() {
        return Stream.of(Library.values()).filter(Library::hasRules);
    }
}
