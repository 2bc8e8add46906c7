package org.wireplan.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

class ProfileDocumentTest {
    private final ProfileDocument textbook = Profiles.load("textbook");

    private HardwareProfile set(String... assignments) {
        return textbook.with(List.of(assignments)).profile();
    }

    @Test
    void theTextbookHasItsRoundNumbers() {
        HardwareProfile machine = textbook.profile();
        assertThat(machine.link().latency().at(0)).isEqualTo(1000);
        assertThat(machine.link().bandwidth().at(0)).isEqualTo(10);
        assertThat(machine.nic().iov()).isEqualTo(new Nic.Iov(8, 1, BySize.of(10)));
        assertThat(machine.am()).isEqualTo(new ActiveMessages(32, BySize.of(200), 8192, 1 << 20, Long.MAX_VALUE));
        assertThat(machine.gpu()).isNull();
    }

    @Test
    void aDefaultFollowsTheKeyThatItIsTakenFrom() {
        assertThat(set("nic.inject_limit=16B").nic().sendInjectLimitBytes()).isEqualTo(16);
        assertThat(set("nic.send_inject_limit=192", "nic.inject_limit=16B")
                        .nic()
                        .sendInjectLimitBytes())
                .isEqualTo(192);
        assertThat(textbook.scaled(Key.HOST_COPY_BANDWIDTH, 2).profile().host().reduceBandwidth())
                .isEqualTo(BySize.of(40));
    }

    @Test
    void nullRemovesASectionWhetherOrNotItIsThere() {
        HardwareProfile machine = set("nic.registration=null", "gpu.direct=null", "thresholds=null");
        assertThat(machine.nic().registration()).isNull();
        assertThat(machine.gpu()).isNull();
    }

    @Test
    void aDatatypeJoinsTheTableOfAtomics() {
        Nic.Atomics atomics = set("nic.atomics.types.double=[sum]", "nic.atomics.types.uint64=null")
                .nic()
                .atomics();
        assertThat(atomics.types()).containsOnlyKeys(Datatype.INT64, Datatype.DOUBLE);
        assertThat(atomics.supports(Datatype.DOUBLE, AtomicOp.SUM)).isTrue();
    }

    @Test
    void anAssignmentMayHoldBandsOrPins() {
        HardwareProfile machine = set(
                "link.bandwidth=[{up_to: 1MiB, value: 20GB/s}, {value: 8GB/s}]",
                "thresholds=[{op: put, from: 16K, use: zcopy}]");
        assertThat(machine.link().bandwidth().at(1 << 20)).isEqualTo(20);
        assertThat(machine.link().bandwidth().at((1 << 20) + 1)).isEqualTo(8);
        assertThat(machine.thresholds())
                .containsExactly(
                        new SiteThreshold(OperationKind.PUT, 16384, Long.MAX_VALUE, "zcopy", null, null, null, null));
    }

    @Test
    void railsAreListedFastestFirstAndMustMatchTheirCount() {
        assertThat(set("link.rail_bandwidths=[4GB/s, 9GB/s]", "link.rails=2")
                        .link()
                        .railBandwidths())
                .containsExactly(9.0, 4.0);
        assertThatThrownBy(() -> set("link.rail_bandwidths=[4GB/s, 9GB/s]"))
                .hasMessageContaining("lists 2, but link.rails is 1");
    }

    @Test
    void everyBadAssignmentIsReported() {
        assertThatThrownBy(() -> set("link.latncy=1us", "link.rails=0", "nic.post", "node.latency=1us"))
                .isInstanceOfSatisfying(
                        InputException.class,
                        e -> assertThat(e.problems())
                                .containsExactly(
                                        "--set: link.latncy is not a key. Did you mean link.latency?",
                                        "--set: link.rails: it cannot be zero. Expected at least 1.",
                                        "--set: \"nic.post\" is not KEY=VALUE, such as link.latency=2us."
                                                + " The value null removes.",
                                        "--set: node.bandwidth is missing. Give a bandwidth, such as 10 GB/s,"
                                                + " or leave out all of node."));
    }

    @Test
    void aSectionMayBeBuiltOneKeyAtATime() {
        ProfileDocument half = textbook.with(Key.NODE_LATENCY, 80, Provenance.SET);
        assertThatThrownBy(half::profile).hasMessageContaining("node.bandwidth is missing");
        assertThat(half.with(Key.NODE_BANDWIDTH, "15 GB/s", Provenance.SET)
                        .profile()
                        .node())
                .isEqualTo(new SharedMemory(
                        BySize.of(80), BySize.of(15), BySize.of(100), BySize.of(100), BySize.of(0), null, null, null));
    }

    @Test
    void scalingRoundsCountsAndKeepsThemInRange() {
        assertThat(textbook.scaled(Key.LINK_RAILS, 0.1).profile().link().rails())
                .isEqualTo(1);
        assertThat(textbook.scaled(Key.LINK_RAILS, 1000).profile().link().rails())
                .isEqualTo(64);
        assertThat(textbook.scaled(Key.NIC_INJECT_LIMIT, 1.1).profile().nic().injectLimitBytes())
                .isEqualTo(141);
    }

    @Test
    void aValueOfTheWrongKindIsRefused() {
        assertThatThrownBy(() -> textbook.with(Key.LINK_LATENCY, Double.NaN, Provenance.SET))
                .hasMessageStartingWith("link.latency: NaN");
        assertThatThrownBy(() -> textbook.with(Key.NIC_WRITE, 1, Provenance.SET))
                .hasMessage("nic.write: \"1\" is not true or false.");
    }

    @Test
    void aChangedDocumentReadsBackEqual() {
        ProfileDocument changed = textbook.with(List.of("link.rails=2")).scaled(Key.NIC_POST, 1 / 3.0);
        assertThat(Profiles.read(new TextFile("saved.yaml", Profiles.write(changed))))
                .isEqualTo(changed);
    }
}
