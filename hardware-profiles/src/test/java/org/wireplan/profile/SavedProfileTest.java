package org.wireplan.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;

class SavedProfileTest {
    private static final TextFile FILE =
            TextFile.read("format-1.yaml", SavedProfileTest.class.getResourceAsStream("format-1.yaml"));
    private static final ProfileDocument SAVED = Profiles.read(FILE);

    private static ProfileDocument reread(ProfileDocument document) {
        return Profiles.read(new TextFile("again.yaml", Profiles.write(document)));
    }

    @Test
    void everyKeyOfFormatOneReachesItsPlaceInTheRecords() {
        HardwareProfile machine = SAVED.profile();
        BySize bands = new BySize(List.of(new BySize.Band(1 << 20, 20), new BySize.Band(Long.MAX_VALUE, 8)));
        assertThat(machine.link())
                .isEqualTo(new Link(
                        BySize.of(1500), bands, 2048, 31, 3, 2, List.of(7.0, 5.0), BySize.of(11), FabricKind.OTHER));
        assertThat(machine.nic())
                .isEqualTo(new Nic(
                        BySize.of(101),
                        BySize.of(102),
                        BySize.of(103),
                        BySize.of(104),
                        105,
                        106,
                        107,
                        108 << 20,
                        true,
                        false,
                        false,
                        true,
                        new Nic.Iov(9, 10, BySize.of(111)),
                        new Nic.Atomics(
                                BySize.of(112),
                                BySize.of(113),
                                114,
                                Map.of(Datatype.DOUBLE, Set.of(AtomicOp.SUM)),
                                false),
                        new Nic.Ordering(0, 115, Long.MAX_VALUE),
                        new Registration(BySize.of(116), BySize.of(117)),
                        new Nic.Contexts(118, BySize.of(119)),
                        Nic.ZeroCopy.FREE));
        assertThat(machine.host())
                .isEqualTo(new Host(
                        new Host.Copy(BySize.of(201), BySize.of(202), BySize.of(203), 128, BySize.of(204)),
                        BySize.of(205),
                        new Host.Buffers(206 << 10, 207),
                        BySize.of(208)));
        assertThat(machine.am()).isEqualTo(new ActiveMessages(301, BySize.of(302), 303, 304, 305));
        assertThat(machine.node())
                .isEqualTo(new SharedMemory(
                        BySize.of(401),
                        BySize.of(402),
                        BySize.of(403),
                        BySize.of(403),
                        BySize.of(0),
                        null,
                        null,
                        null));
        assertThat(machine.gpu())
                .isEqualTo(new Gpu(
                        new Gpu.Engine(
                                BySize.of(501),
                                BySize.of(502),
                                BySize.of(503),
                                BySize.of(504),
                                BySize.of(505),
                                BySize.of(506),
                                new Host.Buffers(507 << 10, 508)),
                        new Gpu.Direct(
                                BySize.of(509), BySize.of(510), new Registration(BySize.of(511), BySize.of(512))),
                        new Gpu.Mapping(BySize.of(513), BySize.of(514), BySize.of(515), BySize.of(516)),
                        new Gpu.Peer(BySize.of(517), BySize.of(518)),
                        null));
        assertThat(machine.thresholds())
                .containsExactly(new SiteThreshold(
                        OperationKind.PUT,
                        1024,
                        2048,
                        "zcopy/write",
                        SiteThreshold.Shape.STRIDED,
                        Memory.GPU,
                        Peer.NODE,
                        Goal.LOCAL));
        assertThat(machine.ucxLanes())
                .containsExactly(new UcxLane(
                        "rc_mlx5",
                        "mlx5_0:1",
                        1,
                        2,
                        3,
                        4,
                        5,
                        6,
                        new UcxLane.Limits(7, 8, 9, 1, 10),
                        new UcxLane.Limits(0, 0, Long.MAX_VALUE, 0, 0),
                        new UcxLane.Limits(0, 11, 0, 0, 0),
                        List.of("fadd64"),
                        true,
                        new UcxLane.MemoryDomain(true, false, true, true, 12, 0.06, List.of("host", "cuda"))));
    }

    @Test
    void theNearestNoteGivesAValueItsProvenance() {
        assertThat(List.of(Key.LINK_LATENCY, Key.LINK_MTU, Key.GPU_PEER_LATENCY, Key.NIC_READ, Key.NIC_POST))
                .map(key -> SAVED.setting(key).orElseThrow().provenance())
                .containsExactly(
                        Provenance.fitted("latency.log"),
                        Provenance.sourced("A data sheet"),
                        Provenance.estimate("A guess"),
                        Provenance.SET,
                        Provenance.GIVEN);
    }

    @Test
    void itReadsBackEqual() {
        assertThat(reread(SAVED)).isEqualTo(SAVED);
    }

    @Property(tries = 150, seed = "1")
    void anyTextStaysText(@ForAll @StringLength(max = 150) String text) {
        for (String note : List.of(text, text.replaceAll("[^ -~]", " #: \"\\\\ - x\n"))) {
            ProfileDocument document = SAVED.named(note, note).with(Key.NIC_GAP, 1, Provenance.sourced(note));
            assertThat(reread(document)).isEqualTo(document);
        }
    }

    @Property(tries = 100, seed = "2")
    void anyFigureReadsBackToTheLastBit(@ForAll @LongRange(min = 1, max = 1L << 40) long numerator) {
        double value = numerator / 7e5;
        ProfileDocument document = SAVED.with(Key.LINK_LATENCY, value, Provenance.SET)
                .with(Key.NIC_GAP, value * 1e-60, Provenance.SET)
                .with(Key.LINK_BANDWIDTH, value, Provenance.SET);
        assertThat(reread(document)).isEqualTo(document);
    }

    @Test
    void theSchemaAcceptsRealProfilesAndRefusesMistakes() throws IOException {
        JsonNode source = new ObjectMapper().readTree(Profiles.schema());
        JsonSchema schema =
                JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(source);
        YAMLMapper yaml = new YAMLMapper();
        assertThat(schema.validate(yaml.readTree(FILE.text()))).isEmpty();
        for (String name : Profiles.builtInNames()) {
            assertThat(schema.validate(yaml.readTree(Profiles.write(Profiles.load(name)))))
                    .isEmpty();
        }
        for (String wrong : List.of(
                "link: {latncy: 1 us}",
                "link: {bandwidth: 100}",
                "link: {bandwidth: 10 us}",
                "link: {latency: 1 GB}",
                "link: {mtu: 4 ns}",
                "link: {rails: 0}",
                "format: 2")) {
            assertThat(schema.validate(yaml.readTree(wrong))).as(wrong).isNotEmpty();
        }
    }
}
