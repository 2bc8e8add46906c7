package org.wireplan.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.cost.CostModel;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.schedule.Schedule;

class WireFloorTest {
    private static final HardwareProfile TEXTBOOK = Profiles.load("textbook").profile();

    @Test
    void theFloorIsTheTimeOfAPipelineThatOnlyTheWireHoldsUp() {
        Operation put = Operation.of(OperationKind.PUT, 1 << 20);
        Schedule by8k = schedules("pack/write", put, TEXTBOOK).get(1);
        WireFloor floor = WireFloor.from(by8k, put, TEXTBOOK);
        // copy 419.6 + post 100 + fetch 400 + wire 104,857.6 + latency 1000 + ack 1000 + poll 50
        assertThat(floor.rulesOut(by8k, 107_827.2)).isFalse();
        assertThat(floor.rulesOut(by8k, 107_825)).isTrue();
    }

    @Test
    void noFragmentSizeIsRuledOutAtItsOwnTime() {
        for (String name : List.of("textbook", "ib-edr", "bgq", "tcp-10g")) {
            HardwareProfile machine = Profiles.load(name).profile();
            for (long size : List.of(65_536L, 65_537L, 1_000_000L, 1L << 40)) {
                assertFloorHolds("pack/write", Operation.of(OperationKind.PUT, size), machine);
                assertFloorHolds("pack/read", Operation.of(OperationKind.GET, size), machine);
                assertFloorHolds("am/chunked", Operation.of(OperationKind.PUT, size), machine);
                assertFloorHolds("pack/eager-multi", Operation.of(OperationKind.SEND, size), machine);
            }
        }
    }

    private static void assertFloorHolds(String protocol, Operation op, HardwareProfile machine) {
        List<Schedule> schedules = schedules(protocol, op, machine);
        for (Schedule smallest : schedules) {
            for (Schedule other : WireFloor.holdsFor(smallest, op) ? schedules : List.<Schedule>of()) {
                double nanos = CostModel.price(op, other, machine).timeNanos();
                assertThat(WireFloor.from(smallest, op, machine).rulesOut(other, nanos))
                        .as("%s on %s in %d B", op, machine.name(), other.fragmentBytes())
                        .isFalse();
            }
        }
    }

    private static List<Schedule> schedules(String protocol, Operation op, HardwareProfile machine) {
        return Catalogue.standard()
                .find(protocol)
                .orElseThrow()
                .offer(op, machine)
                .schedules();
    }
}
