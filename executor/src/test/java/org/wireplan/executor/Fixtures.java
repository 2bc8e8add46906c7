package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

final class Fixtures {
    static final HardwareProfile TEXTBOOK = textbook();
    static final Place SOURCE = Place.user(ORIGIN);
    static final Place WINDOW = Place.user(TARGET);
    static final Place OUTBOX = Place.bounce(ORIGIN);
    static final Place INBOX = Place.bounce(TARGET);
    static final Step WRITE = Step.write(SOURCE, WINDOW)
            .at(Until.ARRIVED, Milestone.DELIVERED)
            .at(Until.COMPLETED, Milestone.SOURCE_FREE, Milestone.COMPLETE);

    private Fixtures() {}

    static HardwareProfile textbook(String... settings) {
        return Profiles.load("textbook").with(List.of(settings)).profile();
    }

    static Operation put(long bytes) {
        return Operation.of(OperationKind.PUT, bytes);
    }

    static Operation barrier(int ranks) {
        return Operation.of(OperationKind.BARRIER, 0).withRanks(ranks, 1);
    }

    static Schedule rounds(Algorithm pattern) {
        return schedule(Collective.barrier(pattern, Step.signal(ORIGIN, 32)));
    }

    static Schedule schedule(Flow flow) {
        return new Schedule("test/flow", Family.ZCOPY, flow, 0, false);
    }

    /** The protocol's schedule with the largest fragments. */
    static Schedule offered(String protocol, Operation op, HardwareProfile machine) {
        List<Schedule> schedules = Catalogue.standard()
                .find(protocol)
                .orElseThrow()
                .offer(op, machine)
                .schedules();
        return schedules.stream()
                .max(Comparator.comparingLong(Schedule::fragmentBytes))
                .orElseThrow();
    }

    /** One rank to a node. Each operation takes the first of a few plain protocols that can carry it. */
    static Cluster cluster(HardwareProfile machine, int ranks, RunOptions options) {
        return Cluster.of(machine, ranks, 1, op -> plainSchedule(op, machine), options);
    }

    private static Schedule plainSchedule(Operation op, HardwareProfile machine) {
        if (op.kind() == OperationKind.BARRIER) {
            return rounds(BarrierAlgorithms.DISSEMINATION);
        }
        return Stream.of(
                        "local/copy",
                        "inject/write",
                        "zcopy/write",
                        "zcopy/read",
                        "zcopy/atomic",
                        "am/medium",
                        "pack/eager",
                        "zcopy/rendezvous-read")
                .map(id -> Catalogue.standard().find(id).orElseThrow())
                .filter(protocol -> protocol.concerns(op))
                .flatMap(protocol -> protocol.offer(op, machine).schedules().stream())
                .findFirst()
                .orElseThrow();
    }

    static Execution run(String protocol, Operation op, HardwareProfile machine) {
        return Executor.run(op, offered(protocol, op, machine), machine);
    }

    static void assertTakes(Execution execution, double nanos) {
        assertThat(execution.problems()).isEmpty();
        assertThat(execution.verified()).isTrue();
        assertThat(execution.timeNanos()).isCloseTo(nanos, within(0.01));
    }
}
