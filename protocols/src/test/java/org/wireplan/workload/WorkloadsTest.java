package org.wireplan.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.operation.Window;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

class WorkloadsTest {
    private static final TextFile SAVED =
            TextFile.read("format-1.yaml", WorkloadsTest.class.getResourceAsStream("format-1.yaml"));

    private static final TextFile COMPUTE =
            TextFile.read("compute.yaml", WorkloadsTest.class.getResourceAsStream("format-1-compute.yaml"));
    private static final TextFile COLLECTIVES =
            TextFile.read("collectives.yaml", WorkloadsTest.class.getResourceAsStream("format-1-collectives.yaml"));

    private static final TextFile GUARANTEES =
            TextFile.read("guarantees.yaml", WorkloadsTest.class.getResourceAsStream("format-1-guarantees.yaml"));

    @Test
    void anEntryOverridesItsPhaseAndAPhaseTheDefaults() {
        Defaults flags = new Defaults(TargetState.READY.busyFor(7), new Window("", Set.of(), null));
        List<Operation> ops = Workloads.read(GUARANTEES, flags).phases().get(0).entries().stream()
                .map(Entry::op)
                .toList();
        TargetState passive = TargetState.READY.busyFor(50_000).with(ProgressMode.NONE);

        assertThat(ops)
                .extracting(op -> op.conditions().target())
                .containsExactly(
                        passive,
                        passive,
                        passive,
                        TargetState.READY.withProgressThread(),
                        TargetState.READY.busyFor(50_000),
                        TargetState.READY);
        assertThat(ops.get(2))
                .isEqualTo(Operation.of(OperationKind.ACCUMULATE, 16)
                        .withBatch(7)
                        .onWindow("sums")
                        .withOrdering(Set.of(AccessOrder.RAW, AccessOrder.WAW))
                        .withTargetState(passive));
        assertThat(Workloads.read(new TextFile("w.yaml", "phases: [{operations: [{op: accumulate, size: 8}]}]"), flags)
                        .counts()
                        .keySet())
                .containsExactly(Operation.of(OperationKind.ACCUMULATE, 8)
                        .withOrdering(Set.of())
                        .withTargetState(TargetState.READY.busyFor(7)));
    }

    @Test
    void aCollectiveIsAmongAllTheWorkloadsRanks() {
        assertThat(Workloads.read(COLLECTIVES).counts())
                .containsOnly(
                        Map.entry(
                                Operation.of(OperationKind.REDUCE, 64)
                                        .withRanks(6, 2)
                                        .withRoot(5)
                                        .withDatatype(Datatype.DOUBLE),
                                1.0),
                        Map.entry(Operation.of(OperationKind.ALLTOALL, 100).withRanks(6, 2), 3.0));
    }

    @Test
    void aPhaseComputesBeforeOrBesideItsOperations() {
        assertThat(Workloads.read(COMPUTE).phases())
                .map(Phase::compute)
                .containsExactly(
                        new Compute(2000, Compute.Overlap.NONE), new Compute(3000, Compute.Overlap.NONE),
                        new Compute(4000, Compute.Overlap.POLLED), new Compute(5000, Compute.Overlap.FREE));
    }

    @Test
    void theSavedFilesUseEveryKey() {
        Stream.of(WorkloadReader.KEYS, WorkloadReader.PHASE_KEYS, WorkloadReader.HALO_KEYS, EntryReader.KEYS)
                .flatMap(List::stream)
                .forEach(key -> assertThat(SAVED.text() + GUARANTEES.text() + COLLECTIVES.text() + COMPUTE.text())
                        .contains(key + ":"));
    }

    @Test
    void aBlockListIsFoundBesideItsWorkload(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("blocks.txt"), "0 8\n64 24\n");
        Path file = Files.writeString(
                folder.resolve("step.yaml"), "phases: [{operations: [{op: put, origin_layout: 'list:blocks.txt'}]}]");

        assertThat(Workloads.read(file).counts().keySet())
                .extracting(Operation::sizeBytes)
                .containsExactly(32L);
    }

    @Test
    void formatOneStillMeansTheSame() {
        Workload workload = Workloads.read(SAVED);
        Entry gather = workload.phases().get(1).entries().get(0);
        Operation expected = Operation.of(OperationKind.GET_ACCUMULATE, 1024)
                .withDatatype(Datatype.INT32)
                .withAtomicOp(AtomicOp.MAX)
                .withOrigin(new End(Layout.strided(64, 256), Memory.GPU, RegistrationState.UNREGISTERED))
                .withTarget(new End(Layout.strided(128, 512), Memory.HOST, RegistrationState.OUTSIDE))
                .withResultMemory(Memory.HOST)
                .withGoal(Goal.THROUGHPUT);
        assertThat(gather.op()).isEqualTo(expected);
        assertThat(workload.operations(gather).get(expected)).containsExactly(new Route(3, 0), new Route(0, 3));
        assertThat(workload.counts()).containsEntry(expected.withPeer(Peer.NODE), 40.0);

        // Blocks of 10 by 6 cells in arrays of 14 by 10: the low ghost rows come from the neighbour's last two.
        Entry face = workload.phases().get(0).entries().get(0);
        assertThat(face.routes()).containsExactly(new Route(2, 0), new Route(3, 1));
        assertThat(face.op().origin().layout()).hasToString("subarray:14x10:2x6:0x2");
        assertThat(face.op().target().layout()).hasToString("subarray:14x10:2x6:10x2");
        assertThat(face.op().sizeBytes()).isEqualTo(48);
        assertThat(workload.counts()).containsEntry(face.op(), 5.0);
    }

    @Test
    void aPeriodicHaloSendsItsLastCellsToTheNextRanksFirstGhosts() {
        Entry high = new Halo(List.of(30L), List.of(3L), 1, true)
                .faces(Operation.of(OperationKind.SEND, 0))
                .get(1);
        assertThat(high.routes()).containsExactly(new Route(0, 1), new Route(1, 2), new Route(2, 0));
        assertThat(high.op().origin().layout().offsetOf(0)).isEqualTo(80);
        assertThat(high.op().target().layout().offsetOf(0)).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "size,count\n1024,1500\n2MiB,2\n",
                "1024,1500\n2097152,2",
                "\uFEFFMessage sizes, run 3,\r\n,,\r\nCalls,Message Size (bytes),\r\n\"1,500\",\"1,024\",\r\n2,2097152,\r\n,,\r\n",
                "sep=;\nSize;Count\n1.024;1.500,00\n2 097 152;2\n64;0\nTotal;1.502\n",
                "size;count\n1,024;1500\n2,097,152;2\n",
                "size,count\n1.024,1500\n2.097.152,2\n",
                "size_kib\tfrequency\n1\t1.5E+03\n2048\t2\n",
                "# size,count\n1k,1000\n2M,2\n1k,500\n",
                "op,bytes,count\nSend,1024,1500\nsend,2097152,2\n"
            })
    void aHistogramReadsTheSameHoweverItWasSaved(String text) {
        assertThat(Workloads.read(new TextFile("sizes.csv", text)).counts())
                .isEqualTo(Map.of(
                        Operation.of(OperationKind.SEND, 1024), 1500.0,
                        Operation.of(OperationKind.SEND, 2 << 20), 2.0));
    }

    @Test
    void aBadRowIsNamed() {
        assertThatThrownBy(() -> Workloads.read(new TextFile("s.csv", "size,count\n8,-1\n1,024,5\n")))
                .hasMessageContainingAll("s.csv:2: ", "\"-1\"", "s.csv:3: ", "more cells");
    }

    @Test
    void everyProblemIsNamedWithItsLine() {
        String text = """
                format: 2
                phases:
                  - operations:
                      - {op: put, sise: 8}
                      - {op: put, size: 8, to: 2}
                      - {op: get}
                  - halo: {grid: 8x8, decomposition: 2x2x2}
                ranks: 2
                """;
        assertThatThrownBy(() -> Workloads.read(new TextFile("w.yaml", text)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(
                        "w.yaml:1: format: this file has format 2",
                        "w.yaml:4: phases[1].operations[1].sise is not a key. Did you mean size?",
                        "w.yaml:5: phases[1].operations[2].to: \"2\" is not a whole number from 0 to 1",
                        "w.yaml:6: phases[1].operations[3]: size is missing",
                        "w.yaml:7: phases[2].halo: the grid and the decomposition");
    }
}
