package org.wireplan.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.wireplan.profile.OperationKind.ACCUMULATE;
import static org.wireplan.profile.OperationKind.BARRIER;
import static org.wireplan.profile.OperationKind.FETCH_ATOMIC;
import static org.wireplan.profile.OperationKind.GET;
import static org.wireplan.profile.OperationKind.MEMSET;
import static org.wireplan.profile.OperationKind.PUT;
import static org.wireplan.profile.OperationKind.SEND;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Tables;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;

/** A change that moves a schedule, a time or a threshold shows here, in a form that a reviewer can read. */
class GoldenPlansTest {
    private static final List<OperationKind> TRANSFERS = List.of(PUT, GET, SEND);
    private static final Layout STRIDED = Layout.strided(64, 256);

    /** Each protocol is shown for the first of these operations that it can carry. */
    @Test
    void schedules() throws IOException {
        List<Operation> onHosts = new ArrayList<>();
        for (OperationKind kind : List.of(PUT, GET, SEND, MEMSET, ACCUMULATE, OperationKind.PUT_SIGNAL)) {
            onHosts.addAll(List.of(Operation.of(kind, 64), Operation.of(kind, 1 << 20), Operation.of(kind, 20_000)));
            onHosts.add(Operation.of(kind, 128).withOriginLayout(kind == MEMSET ? Layout.contiguous() : STRIDED));
            onHosts.add(Operation.of(kind, 128).withTargetLayout(STRIDED));
        }
        onHosts.addAll(List.of(Operation.of(FETCH_ATOMIC, 8), Operation.of(PUT, 0)));
        onHosts.addAll(List.of(
                Operation.of(PUT, 64).withPeer(Peer.SELF),
                Operation.of(OperationKind.PUT_SIGNAL, 64).withPeer(Peer.SELF),
                Operation.of(PUT, 8).withBatch(4)));
        List<Operation> onGpus = onHosts.stream()
                .filter(op -> op.kind() != MEMSET)
                .map(op -> op.withMemory(Memory.GPU, Memory.GPU))
                .flatMap(op -> Stream.of(op, op.withPeer(Peer.NODE)))
                .toList();
        onHosts.add(Operation.of(BARRIER, 0).withRanks(4, 1));

        Map<String, String> shown = new TreeMap<>();
        show(
                onHosts,
                Profiles.load("textbook")
                        .with(List.of("link.rails=2", "nic.write_immediate=true"))
                        .profile(),
                shown);
        show(onGpus, Profiles.load("ib-ndr-h100").profile(), shown);
        show(
                onHosts.stream()
                        .filter(op -> op.kind() != BARRIER)
                        .map(op -> op.withPeer(Peer.NODE))
                        .toList(),
                Profiles.load("textbook")
                        .with(List.of(
                                "node.latency=100ns",
                                "node.bandwidth=12GB/s",
                                "node.bounce.bandwidth=10GB/s",
                                "node.kernel_copy.call=1us",
                                "node.kernel_copy.bandwidth=8GB/s",
                                "node.attach.fixed=2us",
                                "node.attach.bandwidth=20GB/s"))
                        .profile(),
                shown);

        assertThat(shown.keySet())
                .containsAll(Catalogue.standard().protocols().stream()
                        .map(Protocol::id)
                        .toList());
        shown.keySet().removeIf(id -> id.endsWith("-signal") && !id.matches("(zcopy/write|am/medium)-signal"));
        Golden.hold("schedules.txt", List.copyOf(shown.values()));
    }

    private static void show(List<Operation> operations, HardwareProfile machine, Map<String, String> shown) {
        for (Operation op : operations) {
            for (Candidate each : Planner.on(machine).plan(op).candidates()) {
                shown.putIfAbsent(
                        each.protocol(),
                        "%s, %s of %d B on %s\n    %s"
                                .formatted(
                                        timed(each),
                                        op.kind(),
                                        op.sizeBytes(),
                                        machine.name(),
                                        FlowText.of(each.schedule().flow())));
            }
        }
    }

    @Test
    void plansAndTables() throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add(
                "# The best times in ns at 8 B, 4 KiB and 1 MiB, then each protocol and the size from which it wins.");
        for (String name : Profiles.builtInNames()) {
            Planner planner = Planner.on(Profiles.load(name).profile());
            lines.addAll(List.of("", name));
            for (Goal goal : Goal.values()) {
                TRANSFERS.forEach(kind ->
                        lines.add(planAndTable(planner, Operation.of(kind, 0).withGoal(goal))));
            }
            for (int[] ranks : new int[][] {{6, 1}, {100, 4}}) {
                Operation barrier = Operation.of(BARRIER, 0).withRanks(ranks[0], ranks[1]);
                lines.add("  barrier of %d, %d to a node: ".formatted(ranks[0], ranks[1])
                        + planner.plan(barrier).candidates().stream()
                                .map(GoldenPlansTest::timed)
                                .collect(joining(", ")));
            }
        }
        Golden.hold("plans.txt", lines);
    }

    private static String planAndTable(Planner planner, Operation op) {
        String times = Stream.of(8, 4096, 1 << 20)
                .map(size -> nanos(planner.plan(op.withSize(size)).best().orElseThrow()))
                .collect(joining(" "));
        String table = Tables.overSize(planner, op, Tables.DEFAULT_TOLERANCE).ranges().stream()
                .map(range -> range.fromBytes() + " " + range.protocol())
                .collect(joining(", "));
        return "  " + op.kind() + " " + op.goal() + ": " + times + "; " + table;
    }

    private static String timed(Candidate candidate) {
        return candidate.protocol() + " " + nanos(candidate);
    }

    private static String nanos(Candidate candidate) {
        return String.format(Locale.ROOT, "%.2f", candidate.timeNanos());
    }
}
