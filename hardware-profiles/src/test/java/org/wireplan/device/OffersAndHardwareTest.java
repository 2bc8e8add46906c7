package org.wireplan.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.TextFile;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Setting;
import org.wireplan.words.Words;

/** A dump says what a provider offers, which is not always what its device does. The figures are made up. */
class OffersAndHardwareTest {
    private static final String ALL = "FI_MSG, FI_RMA, FI_TAGGED, FI_ATOMIC";

    private static String record(String provider, String fabric, String domain, String caps, int inject) {
        return """
                ---
                fi_info:
                    caps: [ %s ]
                    fi_tx_attr:
                        msg_order: [ FI_ORDER_RAW ]
                        inject_size: %d
                        size: %d
                    fi_ep_attr:
                        type: %s
                        max_msg_size: 1073741824
                        max_order_raw_size: %d
                    fi_domain_attr:
                        name: %s
                        tx_ctx_cnt: 1
                    fi_fabric_attr:
                        name: %s
                        prov_name: %s
                    nic:
                        fi_link_attr:
                            speed: 100000000000
                            state: FI_LINK_UP
                """.formatted(
                        caps,
                        inject,
                        2 * inject,
                        provider.equals("verbs") ? "FI_EP_MSG" : "FI_EP_RDM",
                        inject,
                        domain,
                        fabric,
                        provider);
    }

    private static String lane(String transport, String device) {
        return """
                # Memory domain: %1$s
                #      Transport: %1$s
                #         Device: %2$s
                #            bandwidth: 0.00/ppn + 2200.00 MB/sec
                #              latency: 90 nsec
                #             am_short: <= 100
                #             am_bcopy: <= 8200
                #       error handling: none
                """.formatted(transport, device);
    }

    private static DeviceImport imported(String dump) {
        return imported(dump, null, null);
    }

    private static DeviceImport imported(String dump, String transport, ProfileDocument base) {
        return DeviceImport.from(List.of(new TextFile("dump", dump)), new DeviceImport.Options(null, transport, base));
    }

    private static String value(DeviceImport result, Key key) {
        Setting setting = result.profile().setting(key).orElseThrow();
        return setting.text() + " " + Words.of(setting.provenance().kind());
    }

    @Test
    void contextsThatAreOneProcesssAreNotTheNodes() {
        assertThat(value(imported(record("cxi", "cxi", "cxi0", ALL, 192)), Key.NIC_CONTEXTS_COUNT))
                .isEqualTo("256 estimate");
        assertThat(imported(record("psm3", "net", "nic0", ALL, 64)).profile().setting(Key.NIC_CONTEXTS_COUNT))
                .isEmpty();
        assertThat(value(imported(record("opx", "opx", "opx0", ALL, 64)), Key.NIC_CONTEXTS_COUNT))
                .isEqualTo("1 sourced");
    }

    @Test
    void efasWritesAreThoseOfItsDirectRecord() {
        String efa = record("efa", "efa", "efa0", ALL, 4096);
        assertThat(value(imported(record("efa", "efa-direct", "efa0", "FI_MSG", 32) + efa), Key.NIC_WRITE))
                .isEqualTo("false sourced");
        assertThat(value(imported(efa + record("efa", "efa-direct", "efa0", "FI_MSG, FI_RMA", 32)), Key.NIC_WRITE))
                .isEqualTo("true sourced");
        assertThat(value(imported(efa), Key.NIC_WRITE)).isEqualTo("false estimate");
        assertThat(imported(efa).notes()).anyMatch(note -> note.contains("no efa-direct record"));
    }

    @Test
    void bothOfEfasRecordsAreListedAndEitherCanBeChosen() {
        String dump =
                record("efa", "efa-direct", "efa0", "FI_MSG, FI_RMA", 32) + record("efa", "efa", "efa0", ALL, 4096);
        assertThat(imported(dump).devices())
                .extracting(DeviceImport.Listed::transport)
                .containsExactly("efa-direct", "efa");
        assertThat(value(imported(dump), Key.NIC_ORDERING_RAW)).isEqualTo("4 KiB sourced");
        assertThat(value(imported(dump, "efa-direct", null), Key.NIC_INJECT_LIMIT))
                .isEqualTo("32 B sourced");
    }

    @ParameterizedTest
    @ValueSource(strings = {"opx", "psm2", "psm3"})
    void readsAndAtomicsThatSoftwareServesAreNotTheNics(String provider) {
        DeviceImport result = imported(record(provider, "net", "nic0", ALL, 64));
        assertThat(value(result, Key.NIC_READ)).isEqualTo("false estimate");
        assertThat(value(result, Key.NIC_WRITE)).endsWith("estimate");
        assertThat(result.profile().profile().nic().atomics()).isNull();
    }

    @Test
    void anUnknownProvidersRmaIsNoFact() {
        assertThat(value(imported(record("lnx", "lnx", "lnx0", ALL, 64)), Key.NIC_READ))
                .endsWith("estimate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"autoselect_one:nic0;nic1", "autoselect:nic0;nic1"})
    void aRecordThatStandsForTheOthersIsNoRail(String name) {
        String dump = Stream.of(name, "nic0", "nic1")
                .map(domain -> record("psm3", "net", domain, ALL, 64))
                .collect(Collectors.joining());
        assertThat(imported(dump).profile().profile().link().rails()).isEqualTo(2);
    }

    @Test
    void aLayersBuffersAreNotTheNicsLimits() {
        String rxm = record("verbs;ofi_rxm", "ib", "hca0", ALL, 16384);
        DeviceImport both = imported(record("verbs", "ib", "hca0", "FI_MSG, FI_RMA", 200) + rxm);
        assertThat(value(both, Key.NIC_INJECT_LIMIT)).isEqualTo("200 B sourced");
        assertThat(value(both, Key.NIC_QUEUE_DEPTH)).isEqualTo("400 sourced");
        assertThat(value(imported(rxm), Key.NIC_INJECT_LIMIT)).endsWith("estimate");
    }

    @ParameterizedTest
    @CsvSource({"posix, memory", "tcp, eth0"})
    void ucxsConstantsReplaceOnlyEstimates(String transport, String device) {
        ProfileDocument measured = Profiles.read(new TextFile(
                "m",
                "extends: shm\nlink: {bandwidth: 7 GB/s}\nnic: {inject_limit: 48}\nfitted: {link: Ours, nic: Ours}\n"));
        assertThat(value(imported(lane(transport, device), null, measured), Key.LINK_BANDWIDTH))
                .isEqualTo("7 GB/s fitted");
        assertThat(value(imported(lane(transport, device), null, measured), Key.NIC_INJECT_LIMIT))
                .isEqualTo("48 B fitted");
        assertThat(value(imported(lane(transport, device)), Key.LINK_BANDWIDTH)).isEqualTo("2200 MiB/s estimate");
    }

    @ParameterizedTest
    @CsvSource({"11 GB/s, 11 GB/s fitted", "6 GB/s, 12.5 GB/s sourced"})
    void aLinksSpeedReplacesOnlyAMeasurementOfAnotherLink(String fitted, String kept) {
        ProfileDocument base = Profiles.read(
                new TextFile("m", "extends: ib-edr\nlink: {bandwidth: " + fitted + "}\nfitted: {link: Ours}\n"));
        assertThat(value(imported(record("verbs", "ib", "hca0", ALL, 200), null, base), Key.LINK_BANDWIDTH))
                .isEqualTo(kept);
    }

    @ParameterizedTest
    @CsvSource({"cxi, -p slingshot-11", "verbs, -p ib-ndr-h100"})
    void accessToGpuMemoryIsNotedAndFitsNoGpu(String provider, String advice) {
        DeviceImport result = imported(record(provider, "net", "nic0", ALL + ", FI_HMEM", 64));
        assertThat(result.profile().profile().gpu()).isNull();
        assertThat(result.notes()).anyMatch(note -> note.contains(advice));
    }

    @ParameterizedTest
    @CsvSource({"hsn0, Slingshot", "ib0, InfiniBand"})
    void tcpOverAFastNetworkIsNotTakenForThatNetwork(String device, String fabric) {
        String dump = lane("tcp", "eth0") + lane("tcp", device);
        assertThatThrownBy(() -> imported(dump)).hasMessageContainingAll(device, fabric, "--transport tcp");
        assertThat(imported(dump, "tcp", null).profile().name()).isEqualTo("tcp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T10:15:%02d.1234567Z ",
                "Mar  1 10:15:%02d node01 job[7]: ",
                "probe-1  | 0.%d ",
                "%6d\t"
            })
    void aPrefixOfAnyShapeComesOffADump(String prefix) {
        for (String dump : List.of(lane("tcp", "eth0"), record("cxi", "cxi", "cxi0", ALL, 192))) {
            List<String> lines = dump.lines().toList();
            String stamped = IntStream.range(0, lines.size())
                    .mapToObj(at -> prefix.formatted(at) + lines.get(at) + "\n")
                    .collect(Collectors.joining());
            assertThat(imported(stamped)).isEqualTo(imported(dump));
        }
    }

    @Test
    void twoRanksMayPrintAtOnceBehindTimeStamps() {
        List<String> one = record("cxi", "cxi", "cxi0", ALL, 192).lines().toList();
        String mixed = IntStream.range(0, one.size())
                .mapToObj(at -> "10:15:%02d [0] %s\n10:15:%02d [1] %s\n"
                        .formatted(at, one.get(at), at, one.get(at).replace("cxi0", "cxi1")))
                .collect(Collectors.joining());
        assertThat(imported(mixed).profile().profile().link().rails()).isEqualTo(2);
    }
}
