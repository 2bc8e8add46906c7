package org.wireplan.executor.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockTest {
    private static final int EVENTS = 3000;

    private record Ticket(double nanos, int number) {}

    private final Clock clock = new Clock();
    private final Random random = new Random(3);
    private final List<Ticket> scheduled = new ArrayList<>();
    private final List<Ticket> fired = new ArrayList<>();

    /** From a few events, which stay in the list, to many at many times, which overflow it again and again. */
    @ParameterizedTest
    @CsvSource({"3, 50", "200, 4", "30, 20", "400, 150", "400, 100000"})
    void eventsFireByTimeAndThenInTheOrderOfScheduling(int waiting, int spreadNanos) {
        for (int i = 0; i < waiting; i++) {
            schedule(spreadNanos);
        }
        clock.run();
        scheduled.sort(Comparator.comparingDouble(Ticket::nanos).thenComparingInt(Ticket::number));
        assertThat(fired).hasSize(EVENTS).isEqualTo(scheduled);
        assertThat(clock.isIdle()).isTrue();
    }

    private void schedule(int spreadNanos) {
        int number = scheduled.size();
        double nanos = clock.now() + random.nextInt(spreadNanos);
        scheduled.add(new Ticket(nanos, number));
        clock.at(nanos, Event.of(() -> {
            fired.add(new Ticket(clock.now(), number));
            clock.skipTo(clock.now() + 1);
            if (scheduled.size() < EVENTS) {
                schedule(spreadNanos);
            }
        }));
    }
}
