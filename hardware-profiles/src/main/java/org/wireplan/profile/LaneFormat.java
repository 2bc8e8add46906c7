package org.wireplan.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.wireplan.input.InputException;
import org.wireplan.units.Times;
import org.wireplan.words.Words;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/** The entries of {@code ucx} in YAML. */
final class LaneFormat {
    static final List<String> TIMES =
            List.of("latency", "latency_per_endpoint", "overhead", "registration", "registration_per_byte");
    static final List<String> BANDWIDTHS = List.of("dedicated_bandwidth", "shared_bandwidth");
    static final List<String> PRIMITIVES = List.of("am", "put", "get");
    static final List<String> LIMITS = List.of("short", "bcopy", "zcopy", "min_zcopy", "max_iov");
    static final List<String> FLAGS = List.of("cpu_atomics", "needs_local_handle", "needs_remote_key", "rkey_ptr");
    static final List<String> LISTS = List.of("atomics", "memory_types");
    private static final List<String> KEYS =
            List.of(List.of("transport", "device", "paths"), BANDWIDTHS, TIMES, PRIMITIVES, FLAGS, LISTS).stream()
                    .flatMap(List::stream)
                    .toList();

    private LaneFormat() {}

    static List<UcxLane> read(YamlNode list, Problems problems) {
        return list.asList().stream().map(item -> lane(item, problems)).toList();
    }

    private static UcxLane lane(YamlNode item, Problems problems) {
        Fields fields = new Fields("ucx", item, KEYS, problems);
        UcxLane lane = new UcxLane(
                Objects.requireNonNullElse(fields.required("transport", Function.identity()), ""),
                fields.or("device", Function.identity(), ""),
                fields.or("dedicated_bandwidth", Values::bandwidth, 0.0),
                fields.or("shared_bandwidth", Values::bandwidth, 0.0),
                fields.or("latency", Times::parse, 0.0),
                fields.or("latency_per_endpoint", Times::parse, 0.0),
                fields.or("overhead", Times::parse, 0.0),
                fields.or("paths", text -> count(text, 1), 1),
                limits(fields, "am", problems),
                limits(fields, "put", problems),
                limits(fields, "get", problems),
                words(fields, "atomics", List.of()),
                fields.or("cpu_atomics", Words::flag, false),
                new UcxLane.MemoryDomain(
                        fields.or("needs_local_handle", Words::flag, false),
                        fields.or("needs_remote_key", Words::flag, false),
                        fields.or("rkey_ptr", Words::flag, false),
                        fields.has("registration") || fields.has("registration_per_byte"),
                        fields.or("registration", Times::parse, 0.0),
                        fields.or("registration_per_byte", Times::parse, 0.0),
                        words(fields, "memory_types", List.of("host"))));
        if (fields.isSound() && lane.dedicatedBandwidth() + lane.sharedBandwidth() == 0) {
            problems.add(item.line(), "ucx: a lane needs a dedicated_bandwidth or a shared_bandwidth over zero.");
        }
        return lane;
    }

    private static UcxLane.Limits limits(Fields lane, String name, Problems problems) {
        Fields fields = lane.node(name, node -> new Fields("ucx." + name, node, LIMITS, problems));
        return fields == null
                ? UcxLane.Limits.NONE
                : new UcxLane.Limits(
                        fields.or("short", Values::size, 0L),
                        fields.or("bcopy", Values::size, 0L),
                        fields.or("zcopy", Values::size, 0L),
                        fields.or("min_zcopy", Values::size, 0L),
                        fields.or("max_iov", text -> count(text, 0), 0));
    }

    private static int count(String text, int least) {
        long count = Values.count(text);
        if (count < least || count > Integer.MAX_VALUE) {
            throw new InputException(count + " is not a count from " + least + " to " + Integer.MAX_VALUE + ".");
        }
        return (int) count;
    }

    private static List<String> words(Fields fields, String name, List<String> fallback) {
        List<String> words = fields.node(
                name,
                list -> list.asList().stream().map(word -> word.text("a name")).toList());
        return words == null ? fallback : words;
    }

    /** The lines of one lane, without what would be read the same if it were left out. */
    static List<String> write(UcxLane lane) {
        UcxLane.MemoryDomain domain = lane.domain();
        List<String> lines = new ArrayList<>();
        lines.add("transport: " + YamlText.scalar(lane.transport()));
        lines.add("device: " + YamlText.scalar(lane.device()));
        add(
                lines,
                lane.dedicatedBandwidth() > 0,
                "dedicated_bandwidth",
                ValueText.bandwidth(lane.dedicatedBandwidth()));
        add(lines, lane.sharedBandwidth() > 0, "shared_bandwidth", ValueText.bandwidth(lane.sharedBandwidth()));
        lines.add("latency: " + ValueText.time(lane.latencyNanos()));
        double perEndpoint = lane.latencyPerEndpointNanos();
        add(lines, perEndpoint > 0, "latency_per_endpoint", ValueText.time(perEndpoint));
        lines.add("overhead: " + ValueText.time(lane.overheadNanos()));
        add(lines, lane.paths() != 1, "paths", lane.paths());
        add(lines, !lane.am().equals(UcxLane.Limits.NONE), "am", write(lane.am()));
        add(lines, !lane.put().equals(UcxLane.Limits.NONE), "put", write(lane.put()));
        add(lines, !lane.get().equals(UcxLane.Limits.NONE), "get", write(lane.get()));
        add(lines, !lane.atomics().isEmpty(), "atomics", write(lane.atomics()));
        add(lines, lane.cpuAtomics(), "cpu_atomics", true);
        add(lines, domain.needsLocalHandle(), "needs_local_handle", true);
        add(lines, domain.needsRemoteKey(), "needs_remote_key", true);
        add(lines, domain.rkeyPtr(), "rkey_ptr", true);
        add(lines, domain.registers(), "registration", ValueText.time(domain.registrationNanos()));
        double perByte = domain.registrationNanosPerByte();
        add(lines, perByte > 0, "registration_per_byte", ValueText.time(perByte));
        lines.add("memory_types: " + write(domain.memoryTypes()));
        return lines;
    }

    private static String write(UcxLane.Limits limits) {
        List<String> parts = new ArrayList<>();
        add(parts, limits.shortBytes() > 0, "short", ValueText.size(limits.shortBytes()));
        add(parts, limits.bcopyBytes() > 0, "bcopy", ValueText.size(limits.bcopyBytes()));
        add(parts, limits.zcopyBytes() > 0, "zcopy", ValueText.size(limits.zcopyBytes()));
        add(parts, limits.minZcopyBytes() > 0, "min_zcopy", ValueText.size(limits.minZcopyBytes()));
        add(parts, limits.maxIov() > 0, "max_iov", limits.maxIov());
        return "{" + String.join(", ", parts) + "}";
    }

    private static String write(List<String> words) {
        return ValueText.list(words.stream().map(YamlText::scalar).toList());
    }

    private static void add(List<String> lines, boolean wanted, String name, Object value) {
        if (wanted) {
            lines.add(name + ": " + value);
        }
    }
}
