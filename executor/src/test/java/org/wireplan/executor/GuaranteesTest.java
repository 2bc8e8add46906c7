package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.executor.Fixtures.INBOX;
import static org.wireplan.executor.Fixtures.OUTBOX;
import static org.wireplan.executor.Fixtures.SOURCE;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.WINDOW;
import static org.wireplan.executor.Fixtures.WRITE;
import static org.wireplan.executor.Fixtures.cluster;
import static org.wireplan.executor.Fixtures.offered;
import static org.wireplan.executor.Fixtures.put;
import static org.wireplan.executor.Fixtures.schedule;
import static org.wireplan.executor.Fixtures.textbook;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.Role;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;

/** What a schedule can get wrong although every byte is right in the end. */
class GuaranteesTest {
    private static final Operation SIGNAL = Operation.of(OperationKind.PUT_SIGNAL, 8192);
    private static final Step FLAG = new Step(Role.ORIGIN, new Action.Flag(true));
    private static final Operation ADD = Operation.of(OperationKind.ATOMIC, 8);

    @Test
    void aFlagThatIsSentAheadOfItsDataIsCaught() {
        assertThat(problems(SIGNAL, WRITE.thenAtOnce(FLAG), TEXTBOOK)).isEmpty();
        assertThat(problems(SIGNAL, FLAG.thenAtOnce(WRITE), TEXTBOOK))
                .singleElement()
                .asString()
                .contains("when the flag could be seen");
    }

    @Test
    void aFlagBehindAMessageThatIsStillToBeUnpackedIsCaught() {
        Flow message = Step.copy(SOURCE, OUTBOX)
                .then(Step.message(OUTBOX, INBOX, 32))
                .then(Step.copy(INBOX, WINDOW))
                .then(Step.signal(Role.TARGET, 32))
                .reaching(Milestone.values());

        assertThat(problems(SIGNAL, new Part(0, Cut.ANY, message).thenAtOnce(FLAG), TEXTBOOK))
                .singleElement()
                .asString()
                .contains("has overtaken its data");
    }

    @Test
    void aFlagNeedsAFenceBehindWritesThatTheNicDoesNotOrder() {
        HardwareProfile unordered = textbook("nic.ordering.waw=4KiB", "link.rails=2");
        Flow striped = new Striped(List.of(0.5, 0.5), WRITE);

        assertThat(problems(SIGNAL, WRITE.thenAtOnce(FLAG), unordered))
                .singleElement()
                .asString()
                .contains("can overtake");
        assertThat(problems(SIGNAL, striped.thenAtOnce(FLAG), unordered))
                .singleElement()
                .asString()
                .contains("can overtake");
        assertThat(problems(SIGNAL, WRITE.then(FLAG), unordered)).isEmpty();
        assertThat(problems(SIGNAL, new Pipeline(Cut.bytes(4096), 2, WRITE).thenAtOnce(FLAG), unordered))
                .isEmpty();
    }

    @Test
    void aSignalNeedsAFlagAndImmediateDataNeedsTheNic() {
        Step immediate = new Step(Role.ORIGIN, new Action.Write(SOURCE, WINDOW, true), WRITE.marks());

        assertThat(problems(SIGNAL, WRITE, TEXTBOOK)).singleElement().asString().contains("never sets the flag");
        assertThat(problems(SIGNAL, immediate, TEXTBOOK))
                .singleElement()
                .asString()
                .contains("nic.write_immediate");
    }

    @Test
    void aTargetThatMakesNoProgressTakesNoMessage() {
        Schedule byHandler = offered("am/short", put(8), TEXTBOOK);

        assertThat(Executor.run(put(8).withProgress(ProgressMode.NONE), byHandler, TEXTBOOK)
                        .problems())
                .singleElement()
                .asString()
                .contains("makes no progress");
    }

    @Test
    void twoDomainsOnOneWindowAreAFault() {
        assertThat(problems(ADD, 2, TEXTBOOK))
                .singleElement()
                .asString()
                .contains("two atomicity domains meet on the window of rank 2", "zcopy/atomic", "am/short");
        assertThat(problems(ADD.onWindow("other"), 2, TEXTBOOK)).isEmpty();
        assertThat(problems(ADD, 0, TEXTBOOK)).isEmpty();
        assertThat(problems(ADD, 2, textbook("nic.atomics.coherent=true"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, 0, FAILED", "false, 8, COMPLETE", "true, 0, COMPLETE"})
    void twoRanksDomainsOnOneWordFailTheLaterRequest(boolean coherent, int offset, Request.State state) {
        try (Cluster cluster = cluster(textbook("nic.atomics.coherent=" + coherent), 3, RunOptions.DEFAULT)) {
            Buffer window = cluster.rank(2).allocate(16);
            Request byNic = cluster.rank(0)
                    .start(Access.accumulate(
                            cluster.rank(0).allocate(8), window.slice(0, 8), Datatype.INT64, AtomicOp.SUM));
            Request byHandler = cluster.rank(1)
                    .start(Access.accumulate(
                            cluster.rank(1).allocate(8), window.slice(offset, 8), Datatype.INT64, AtomicOp.PROD));

            assertThat(byNic.await()).isEqualTo(Request.State.COMPLETE);
            assertThat(byHandler.await()).isEqualTo(state);
        }
    }

    @Test
    void aProgramThatSeesTheFlagFindsTheData() {
        try (Cluster cluster =
                Cluster.of(TEXTBOOK, 2, 1, op -> offered("zcopy/write-signal", op, TEXTBOOK), RunOptions.DEFAULT)) {
            Buffer source = cluster.rank(0).allocate(65_536);
            Buffer window = cluster.rank(1).allocate(65_536);
            Buffer flag = cluster.rank(1).allocate(8);
            source.putLong(65_528, 42);

            cluster.rank(0).start(Access.putSignal(source, window, flag, 7));
            while (flag.getLong(0) != 7 && cluster.nowNanos() < 1e5) {
                cluster.advance(1);
            }

            assertThat(window.getLong(65_528)).isEqualTo(42);
            assertThat(cluster.nowNanos()).isCloseTo(100 + 400 + 6553.6 + 0.8 + 1000, within(1.0));
        }
    }

    @Test
    void aTraceNamesEachMessageAndDrawsItsWay() {
        Operation send = Operation.of(OperationKind.SEND, 10_000);
        Trace trace = Executor.run(
                        send,
                        offered("zcopy/rendezvous-read", send, TEXTBOOK),
                        TEXTBOOK,
                        RunOptions.DEFAULT.withTrace())
                .trace();

        assertThat(trace.arrows())
                .extracting(arrow -> String.format(
                        Locale.ROOT,
                        "%s, %d B, from %s to %s at %.1f",
                        arrow.sent().activity(),
                        arrow.sent().bytes().orElseThrow().payload(),
                        arrow.sent().track(),
                        arrow.receiver(),
                        arrow.takenNanos()))
                .containsExactly(
                        "RTS, 0 B, from node 0 NIC 0 to rank 1 CPU at 1103.2",
                        "read request, 0 B, from node 1 NIC 0 to node 0 NIC 0 at 2803.2",
                        "read data, 10000 B, from node 0 NIC 0 to rank 1 CPU at 4803.2",
                        "FIN, 0 B, from node 1 NIC 0 to rank 0 CPU at 5956.4");
        assertThat(trace.toChromeJson())
                .contains("\"bytes\":10000", "\"header_bytes\":32", "\"ph\":\"s\"", "\"ph\":\"f\"");
    }

    private static List<String> problems(Operation op, Flow flow, HardwareProfile machine) {
        return Executor.run(op, schedule(flow), machine).problems();
    }

    /** Rank 0's NIC atomic on rank 2, beside rank 1's handler atomic. */
    private static List<String> problems(Operation byHandler, int target, HardwareProfile machine) {
        List<Traffic> phase = List.of(
                new Traffic(ADD, offered("zcopy/atomic", ADD, machine), 0, 2, 1),
                new Traffic(byHandler, offered("am/short", byHandler, machine), 1, target, 1));
        return Executor.runStep(List.of(phase), 3, 1, machine, RunOptions.DEFAULT)
                .problems();
    }
}
