package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wireplan.profile.Datatype.INT64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wireplan.operation.Operation;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.protocol.Catalogue;
import org.wireplan.schedule.Schedule;

/** Random operations by random protocols among random ranks, under every kind of fault. */
class RandomMixTest {
    private static final int OPERATIONS = 120;

    @Test
    void everyRequestFinishesOnceAndMemoryMatchesAReferenceAtAnyQueueDepth() {
        long failures = 0;
        for (int depth : new int[] {1, 2, 3, 7, 256}) {
            HardwareProfile machine = Fixtures.textbook(
                    "nic.queue_depth=" + depth,
                    "host.buffers.size=4KiB",
                    "host.buffers.count=2",
                    "link.rails=2",
                    "nic.atomics.coherent=true");
            for (int seed = 0; seed < 12; seed++) {
                failures += new Mix(machine, 100 * depth + seed).run();
            }
        }
        assertThat(failures).isPositive();
    }

    private static final class Mix {
        private final HardwareProfile machine;
        private final Random random;
        private final Cluster cluster;
        private final int ranks;
        private final List<Request> requests = new ArrayList<>();
        private final List<Runnable> checks = new ArrayList<>();
        private final List<Runnable> lateReceives = new ArrayList<>();
        private final List<Buffer> counters = new ArrayList<>();
        private final long[] sums;
        private int finishes;

        Mix(HardwareProfile machine, int seed) {
            this.machine = machine;
            random = new Random(seed);
            ranks = 2 + random.nextInt(4);
            sums = new long[ranks];
            RunOptions options = RunOptions.DEFAULT.withSeed(seed).withFaults(new Faults(0.5, 0.05, 30_000, 0.04));
            cluster = Cluster.of(machine, ranks, 2, this::anySchedule, options);
        }

        private Schedule anySchedule(Operation op) {
            List<Schedule> all = Catalogue.standard().protocols().stream()
                    .filter(protocol -> protocol.concerns(op))
                    .flatMap(protocol -> protocol.offer(op, machine).schedules().stream())
                    .toList();
            return all.get(random.nextInt(all.size()));
        }

        long run() {
            try (cluster) {
                for (int rank = 0; rank < ranks; rank++) {
                    counters.add(cluster.rank(rank).allocate(8));
                }
                for (int i = 0; i < OPERATIONS; i++) {
                    startAny(cluster.rank(random.nextInt(ranks)), cluster.rank(random.nextInt(ranks)), i);
                }
                lateReceives.forEach(Runnable::run);
                requests.forEach(Request::await);
                cluster.advance(1e9);
                assertThat(finishes).isEqualTo(requests.size());
                checks.forEach(Runnable::run);
                assertThat(counters.stream()
                                .mapToLong(counter -> counter.getLong(0))
                                .toArray())
                        .containsExactly(sums);
                assertThat(requests.stream().flatMap(request -> request.error().stream()))
                        .allMatch("a transfer completed with an error"::equals);
                return cluster.counts().failures();
            }
        }

        private void startAny(Rank origin, Rank target, long tag) {
            byte[] bytes = new byte[1 + random.nextInt(1 << random.nextInt(15))];
            random.nextBytes(bytes);
            Buffer near = origin.allocate(bytes.length);
            Buffer far = target.allocate(bytes.length);
            switch (random.nextInt(8)) {
                case 0 -> expect(origin.start(Access.put(holding(near, bytes), far)), far, bytes);
                case 1 -> expect(origin.start(Access.get(holding(far, bytes), near)), near, bytes);
                case 2 -> {
                    Arrays.fill(bytes, (byte) 77);
                    expect(origin.start(Access.memset(far, (byte) 77)), far, bytes);
                }
                case 3 -> send(holding(near, bytes), far, tag, bytes);
                case 4, 5 -> add(origin, target.number());
                case 6 -> origin.fence();
                default -> cluster.advance(random.nextInt(20_000));
            }
        }

        private void send(Buffer source, Buffer destination, long tag, byte[] bytes) {
            Selector selector = new Selector(Selector.ANY_SOURCE, tag, 0);
            Runnable receive = () -> expect(destination.owner.receive(destination, selector), destination, bytes);
            if (random.nextBoolean()) {
                receive.run();
            } else {
                lateReceives.add(receive);
            }
            track(source.owner.send(source, destination.owner.number(), tag, 0));
        }

        private void add(Rank origin, int target) {
            long amount = random.nextLong();
            Buffer operand = origin.allocate(8);
            operand.putLong(0, amount);
            Request request = origin.start(
                    random.nextBoolean()
                            ? Access.accumulate(operand, counters.get(target), INT64, AtomicOp.SUM)
                            : Access.getAccumulate(
                                    operand, counters.get(target), origin.allocate(8), INT64, AtomicOp.SUM));
            track(request);
            checks.add(() -> sums[target] += request.state() == Request.State.COMPLETE ? amount : 0);
        }

        /** The bytes must be there at the moment of completion. After a failure, each is the new one or the old. */
        private void expect(Request request, Buffer destination, byte[] bytes) {
            track(request);
            request.whenFinished(finished -> {
                byte[] found = destination.getBytes(0, bytes.length);
                checks.add(
                        () -> assertThat(destination.getBytes(0, bytes.length)).isEqualTo(found));
                for (int i = 0; i < found.length; i++) {
                    boolean unwritten = finished.state() == Request.State.FAILED && found[i] == 0;
                    if (found[i] != bytes[i] && !unwritten) {
                        throw new AssertionError("byte " + i + " of " + found.length + " is wrong");
                    }
                }
            });
        }

        private void track(Request request) {
            requests.add(request);
            request.whenFinished(finished -> finishes++);
        }

        private static Buffer holding(Buffer buffer, byte[] bytes) {
            buffer.putBytes(0, bytes);
            return buffer;
        }
    }
}
