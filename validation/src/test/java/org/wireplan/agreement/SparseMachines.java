package org.wireplan.agreement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.Profiles;

/**
 * Seeded profiles as users write them: optional sections left out, values at 0 or at their default, and limits at their
 * least. It goes by the list of keys, so a new key is drawn too.
 */
final class SparseMachines {
    private static final TextFile LEAST = new TextFile(
            "sparse.yaml", "link: {latency: 0, bandwidth: 1 GB/s}\nnic: {post: 0}\nhost: {copy: {bandwidth: 1 GB/s}}");

    /** Drawn from a stream of their own, so that the seeds that tests name keep their other values. */
    private static final Set<Key> APART = Set.of(Key.NIC_WRITE_IMMEDIATE, Key.NIC_ATOMICS_COHERENT);

    private static final String ALSO_APART = "(nic.zcopy|node.lookup|host.per_message|gpu.kernel).*";

    private final Random random;
    private final Map<String, Boolean> sections = new HashMap<>();
    private int rails = 1;

    private SparseMachines(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static HardwareProfile of(long seed) {
        return Profiles.read(LEAST).with(values(seed)).profile();
    }

    /** As arguments of {@code --set}. */
    static List<String> values(long seed) {
        SparseMachines machine = new SparseMachines(seed);
        SparseMachines apart = new SparseMachines(~seed);
        SparseMachines alsoApart = new SparseMachines(seed + (1L << 40));
        List<String> values = new ArrayList<>();
        for (Key key : Key.values()) {
            SparseMachines drawer = APART.contains(key) ? apart : key.path().matches(ALSO_APART) ? alsoApart : machine;
            if (key != Key.LINK_FABRIC
                    && key.features().stream()
                            .allMatch(section -> (section.matches(ALSO_APART) ? alsoApart : machine).has(section))
                    && (key.isRequired() || drawer.oneIn(3))) {
                values.add(key + "=" + drawer.value(key));
            }
        }
        return values;
    }

    /** The operation, cut down so that the machine's smallest limit makes few enough pieces of it to execute quickly. */
    static Operation affordable(Operation op, HardwareProfile machine) {
        long piece = Math.min(machine.link().mtuBytes(), machine.nic().maxMessageBytes());
        if (machine.host().buffers() != null) {
            piece = Math.min(piece, machine.host().buffers().sizeBytes());
        }
        if (machine.am() != null) {
            piece = Math.min(piece, machine.am().mediumLimitBytes());
            piece = machine.am().longLimitBytes() == 0
                    ? piece
                    : Math.min(piece, machine.am().longLimitBytes());
        }
        if (op.touchesGpu()) {
            piece = Math.min(piece, machine.gpu().copy().buffers().sizeBytes());
        }
        long most = Math.max(8, piece * (op.goal() == Goal.THROUGHPUT ? 16 : 512)) / 8 * 8;
        return op.sizeBytes() <= most
                ? op
                : op.withOriginLayout(Layout.contiguous())
                        .withTargetLayout(Layout.contiguous())
                        .withSize(most);
    }

    private boolean has(String section) {
        return sections.computeIfAbsent(section, name -> name.equals("am") ? !oneIn(4) : oneIn(2));
    }

    private String value(Key key) {
        if (key.allowsZero() && oneIn(4)) {
            return "0";
        }
        return switch (key.unit()) {
            case TIME -> between(5, key.path().contains("per_") ? 20 : 3000) + "ns";
            case BANDWIDTH -> between(1, 100) + "GB/s";
            case SIZE -> oneIn(5) ? pick("1", "7") : size(key);
            case COUNT -> count(key);
            case FLAG -> pick("true", "false");
            case DRIVER -> pick("hardware", "cpu");
            case FABRIC -> "other";
            case BANDWIDTHS ->
                IntStream.range(0, rails)
                        .mapToObj(rail -> between(1, 100) + "GB/s")
                        .collect(Collectors.joining(", ", "[", "]"));
            case ATOMIC_TYPES -> pick("{int64: [cswap]}", "{int64: [sum, swap, cswap], double: [sum]}");
        };
    }

    private String size(Key key) {
        return key.path().endsWith("header")
                ? pick("8", "32", "64")
                : pick("64", "220", "4KiB", "8KiB", "64KiB", "1MiB");
    }

    private String count(Key key) {
        boolean small = key == Key.LINK_RAILS || key == Key.LINK_HOPS;
        String count = small ? pick("1", "2", "3") : pick("1", "1", "2", "8", "64");
        rails = key == Key.LINK_RAILS ? Integer.parseInt(count) : rails;
        return count;
    }

    private String between(double least, double most) {
        return String.format(Locale.ROOT, "%.2f", least * Math.pow(most / least, random.nextDouble()));
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private String pick(String... values) {
        return values[random.nextInt(values.length)];
    }
}
