package org.wireplan.executor.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.wireplan.executor.clock.Resource;

class ReceiverTest {
    private final Resource resource = new Resource();
    private final Receiver receiver = new Receiver(resource);

    @Test
    void aShortPacketAmidALongOneDelaysItByItsOwnTime() {
        assertThat(receiver.take(1090, 5)).isEqualTo(1090);
        assertThat(receiver.take(1100, 100)).isEqualTo(1105);
        assertThat(resource.busyNanos()).isEqualTo(105);
    }

    @Test
    void packetsThatArriveTogetherAreReceivedInTurn() {
        assertThat(DoubleStream.of(1100, 1100, 1150).map(now -> receiver.take(now, 100)))
                .containsExactly(1100.0, 1200.0, 1300.0);
    }
}
