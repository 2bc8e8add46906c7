package org.wireplan.agreement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/** Seeded machines that nobody would build, as changes to the textbook one. */
final class RandomMachines {
    private static final ProfileDocument TEXTBOOK = Profiles.load("textbook");

    private final Random random;
    private final List<String> changes = new ArrayList<>();

    private RandomMachines(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static ProfileDocument of(long seed) {
        return TEXTBOOK.with(changes(seed));
    }

    /** As arguments of {@code --set}. */
    static List<String> changes(long seed) {
        RandomMachines machine = new RandomMachines(seed);
        machine.link();
        machine.nic();
        machine.host();
        if (seed % 3 == 0) {
            machine.gpu();
        }
        if (seed % 2 == 0) {
            machine.zeroCopyAndKernels(seed % 3 == 0);
        }
        return machine.changes;
    }

    private void link() {
        time("link.latency", 100, 20_000);
        bandwidth("link.bandwidth", 0.3, 50);
        pick("link.mtu", 512, 1500, 2048, 4096, 8192);
        pick("link.packet_header", 0, 0, 26, 64);
        pick("link.hops", 1, 1, 2, 3, 5);
        int rails = random.nextInt(3) == 0 ? 2 + random.nextInt(3) : 1;
        changes.add("link.rails=" + rails);
        if (rails > 1 && random.nextBoolean()) {
            bandwidth("link.bus_bandwidth", 5, 60);
        }
        if (rails > 1 && random.nextBoolean()) {
            changes.add(IntStream.range(0, rails)
                    .mapToObj(rail -> between(2, 50) + " GB/s")
                    .collect(Collectors.joining(", ", "link.rail_bandwidths=[", "]")));
        }
    }

    private void nic() {
        time("nic.post", 20, 1500);
        time("nic.poll", 10, 500);
        time("nic.gap", 5, 500);
        time("nic.fetch", 50, 1500);
        pick("nic.queue_depth", 1, 2, 4, 16, 64, 256, 256);
        pick("nic.inject_limit", 0, 16, 64, 220, 2048);
        pick("nic.max_message", "64KiB", 100_000, "1MiB", "1GiB", "1GiB");
        pick("nic.write", true, true, true, false);
        pick("nic.read", true, true, true, false);
        pick("nic.driven_by", "hardware", "hardware", "hardware", "cpu");
        pick("nic.iov.origin", 1, 3, 8, 14);
        pick("nic.iov.target", 1, 1, 4);
        time("nic.iov.per_entry", 2, 50);
        time("nic.atomics.time", 20, 1000);
        pick("nic.atomics.max_count", 1, 1, 16, 1024);
        time("nic.registration.fixed", 100, 30_000);
        bandwidth("nic.registration.bandwidth", 1, 100);
    }

    private void host() {
        time("host.copy.per_block", 1, 50);
        time("host.copy.per_block_by_hand", 0.5, 10);
        time("host.copy.per_far_block", 0.5, 20);
        changes.add("host.copy.bandwidth=[{up_to: 256 KiB, value: " + between(8, 40) + " GB/s}, {value: "
                + between(1, 12) + " GB/s}]");
        pick("host.buffers.size", "8KiB", "16KiB", "64KiB", "256KiB");
        pick("host.buffers.count", 1, 2, 3, 8, 16, 64);
        pick("am.header", 8, 32, 72);
        time("am.handler", 30, 3000);
        pick("am.medium_limit", 1024, 8192, 8246, 65_456);
        pick("am.long_limit", "64KiB", 192_512, "1MiB");
    }

    private void gpu() {
        time("gpu.copy.launch", 1000, 5000);
        time("gpu.copy.gap", 100, 3000);
        time("gpu.copy.latency", 1000, 8000);
        bandwidth("gpu.copy.bandwidth", 10, 55);
        bandwidth("gpu.copy.device_bandwidth", 200, 2000);
        pick("gpu.buffers.size", "128KiB", "1MiB");
        pick("gpu.buffers.count", 2, 4, 8);
        if (random.nextBoolean()) {
            time("gpu.copy.per_block", 0.5, 20);
        }
        if (random.nextBoolean()) {
            time("gpu.direct.latency", 100, 1500);
            bandwidth("gpu.direct.bandwidth", 5, 50);
        }
        if (random.nextBoolean()) {
            time("gpu.mapping.write_latency", 50, 200);
            bandwidth("gpu.mapping.write_bandwidth", 4, 12);
            time("gpu.mapping.read_latency", 500, 2000);
            bandwidth("gpu.mapping.read_bandwidth", 0.3, 1);
        }
        time("gpu.peer.latency", 1000, 4000);
        bandwidth("gpu.peer.bandwidth", 30, 400);
    }

    private void zeroCopyAndKernels(boolean hasGpu) {
        time("nic.zcopy.lookup", 20, 500);
        time("nic.zcopy.completion", 10, 500);
        pick("am.unexpected_limit", "2KiB", "64KiB", "unlimited");
        if (hasGpu) {
            time("gpu.kernel.launch", 1000, 5000);
            time("gpu.kernel.latency", 1000, 15_000);
            bandwidth("gpu.kernel.bandwidth", 200, 2000);
            time("gpu.kernel.per_block", 0.05, 2);
            time("gpu.kernel.per_small_block", 0.05, 2);
        }
    }

    private void time(String key, double leastNanos, double mostNanos) {
        changes.add(key + "=" + between(leastNanos, mostNanos) + "ns");
    }

    private void bandwidth(String key, double least, double most) {
        changes.add(key + "=" + between(least, most) + "GB/s");
    }

    private void pick(String key, Object... values) {
        changes.add(key + "=" + values[random.nextInt(values.length)]);
    }

    private String between(double least, double most) {
        return String.format(Locale.ROOT, "%.2f", least * Math.pow(most / least, random.nextDouble()));
    }
}
