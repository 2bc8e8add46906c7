package org.wireplan.policy.ucx;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.wireplan.knob.KnobSetting;
import org.wireplan.policy.rule.KnobValues;

/** UCX's tables for the mock devices of its own test suite, and those that UCX 1.22 prints. */
class SelectionTest {
    private static final double MB = 1048576e-9;

    /** Printed as 11.91 MB/s: 100 Mb/s, less 40 bytes of headers in each 64 KiB. */
    private static final double LOOPBACK = 0.0125 * 65496 / 65536;

    private static final long ANY = Long.MAX_VALUE;

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/ucx-tables.csv", delimiter = '|', numLinesToSkip = 1)
    void givesEveryBoundaryToTheByte(String name, String api, String devices, String settings, String expected) {
        KnobValues knobs = KnobValues.defaults(UcxKnobs.ALL)
                .with(List.of(settings.split(" ")).stream()
                        .map(text -> KnobSetting.parse(text, ""))
                        .toList());
        List<Lane> lanes = new ArrayList<>();
        for (String device : devices.split(" ", -1)) {
            lanes.add(lane(device.split(":"), "dev" + lanes.size()));
        }
        String flags = knobs.get(UcxKnobs.OP_FLAGS);
        Call call = new Call(
                Call.Api.valueOf(api),
                Call.End.HOST,
                Call.End.HOST,
                flags.equals("fast"),
                flags.equals("multi"),
                false);

        String table = new Selection(new Endpoint(lanes, Optional.empty(), null, knobs), call)
                .ranges().stream()
                        .map(range -> range.winner().protocol() + (range.to() == ANY ? "" : " " + range.to()))
                        .collect(Collectors.joining(", "));

        assertThat(table).isEqualTo(expected);
    }

    /** A device is its name, then for InfiniBand its paths and its largest read. */
    private static Lane lane(String[] device, String name) {
        Map<Primitive, Long> limits = new EnumMap<>(Primitive.class);
        return switch (device[0]) {
            case "posix" -> plain("posix", 15360 * MB, 80, 10, Lane.Keys.NONE, memory(limits, 100, 8256));
            case "self" -> plain("self", 19360 * MB, 0, 10, Lane.Keys.MAPPING, memory(limits, 8192, 8192));
            case "cma" ->
                plain(
                        "cma",
                        11145 * MB,
                        80,
                        2000,
                        Lane.Keys.NONE,
                        Map.of(Primitive.PUT_ZCOPY, ANY, Primitive.GET_ZCOPY, ANY));
            case "tcp", "lo" -> {
                limits.putAll(Map.of(Primitive.AM_SHORT, 8192L, Primitive.AM_BCOPY, 8192L));
                limits.putAll(Map.of(Primitive.AM_ZCOPY, 65536L, Primitive.PUT_ZCOPY, ANY));
                yield device[0].equals("tcp")
                        ? plain("tcp", 12.5, 20000, 50000, Lane.Keys.NONE, limits)
                        : plain("tcp", LOOPBACK, 10960, 50000, Lane.Keys.NONE, limits);
            }
            default -> {
                boolean slow = device[0].endsWith("slow");
                limits.putAll(Map.of(Primitive.AM_SHORT, slow ? 2000L : 208, Primitive.PUT_SHORT, 2048L));
                limits.putAll(Map.of(Primitive.AM_BCOPY, 8254L, Primitive.AM_ZCOPY, 8254L));
                limits.putAll(Map.of(Primitive.PUT_BCOPY, 8256L, Primitive.GET_BCOPY, 8256L));
                limits.put(Primitive.PUT_ZCOPY, 1L << 30);
                limits.put(Primitive.GET_ZCOPY, device.length > 2 ? Long.parseLong(device[2]) : 1L << 30);
                yield new Lane(
                        "rc_mlx5",
                        name,
                        Double.parseDouble(device[0].substring(2, 4)),
                        slow ? 601 : 501,
                        Lane.Overheads.of("rc_mlx5", 40),
                        limits,
                        65,
                        Integer.parseInt(device[1]),
                        Lane.Keys.PINNED,
                        new Line(16000, 0.06));
            }
        };
    }

    private static Map<Primitive, Long> memory(Map<Primitive, Long> limits, long inline, long buffer) {
        limits.putAll(Map.of(Primitive.AM_SHORT, inline, Primitive.AM_BCOPY, buffer));
        limits.putAll(Map.of(Primitive.PUT_SHORT, 4294967295L, Primitive.PUT_BCOPY, ANY, Primitive.GET_BCOPY, ANY));
        return limits;
    }

    private static Lane plain(
            String transport,
            double bandwidth,
            double latency,
            double overhead,
            Lane.Keys keys,
            Map<Primitive, Long> limits) {
        return new Lane(
                transport,
                transport,
                bandwidth,
                latency,
                Lane.Overheads.of(transport, overhead),
                limits,
                0,
                1,
                keys,
                Line.ZERO);
    }
}
