package org.wireplan.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.OsuLogs;
import org.wireplan.measurement.SharedData;
import org.wireplan.policy.Library;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Bandwidths;

class LevelTest {
    private static Diagnosis of(
            Measurements logs, String library, Peer peer, String link, int rails, FabricKind fabric) {
        Network network = new Network(
                link == null ? OptionalDouble.empty() : OptionalDouble.of(Bandwidths.parse(link)),
                rails,
                Optional.ofNullable(fabric));
        return Diagnosis.of(
                logs,
                new Diagnosis.Options(
                        library == null ? Set.of() : Set.of(Library.parse(library)), peer, network, null, false));
    }

    private static String verdict(Diagnosis diagnosis) {
        return diagnosis.level().isLow()
                ? diagnosis.level().cause().toString()
                : diagnosis.level().verdict().toString();
    }

    @ParameterizedTest
    @CsvSource({
        "04-gpu-inline-copy/before, cxi, REMOTE, 200Gb/s, 1, SLINGSHOT, healthy,",
        "05-fast-network-unused/before, mpich, REMOTE, 200Gb/s, 1, SLINGSHOT, ip-stack, FI_PROVIDER=cxi",
        "05-fast-network-unused/before, mpich, REMOTE, , 1, , unknown,",
        "05-fast-network-unused/after, mpich, REMOTE, 200Gb/s, 1, SLINGSHOT, healthy,",
        "06-no-gpudirect/before, ucx, REMOTE, 56Gb/s, 1, INFINIBAND, staging, nv_peer_mem",
        "07-one-node-through-nic/before, efa, NODE, , 1, , through-nic, shared memory",
        "07-one-node-through-nic/after, efa, NODE, 100Gb/s, 1, EFA, healthy,",
        "08-two-ports-one-slot/before, mpich, REMOTE, 200Gb/s, 2, INFINIBAND, one-rail, slot",
        "08-two-ports-one-slot/before, mpich, REMOTE, 200Gb/s, 1, INFINIBAND, healthy,",
        "09-slow-provider/before, intel-mpi, REMOTE, 100Gb/s, 1, INFINIBAND, provider, FI_PROVIDER=mlx",
        "09-slow-provider/after, open-mpi, REMOTE, 100Gb/s, 1, INFINIBAND, healthy,"
    })
    void publicReportsGetTheirCause(
            String file,
            String library,
            Peer peer,
            String link,
            int rails,
            FabricKind fabric,
            String expected,
            String check) {
        Diagnosis diagnosis = of(
                Measurements.read(SharedData.path("public/cases/" + file + ".txt")),
                library,
                peer,
                link,
                rails,
                fabric);

        assertThat(verdict(diagnosis)).isEqualTo(expected);
        assertThat(diagnosis.level().check()).contains(check == null ? "" : check);
        assertThat(diagnosis.prescription().recommendation().settings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "50000, 0.117, REMOTE, 1Gb/s, 1, ETHERNET, healthy", "12000, 1.15, REMOTE, 10Gb/s, 1, , healthy",
                "16000, 10.5, REMOTE, 100Gb/s, 1, EFA, healthy",
        "1200, 46, REMOTE, 200Gb/s, 2, INFINIBAND, healthy", "1200, 24, REMOTE, 200Gb/s, 4, INFINIBAND, one-rail",
                "18000, 2.1, REMOTE, 100Gb/s, 1, INFINIBAND, ip-stack",
        "25000, 5.5, REMOTE, 100Gb/s, 1, ROCE, ip-stack", "25000, 2, REMOTE, , 1, OMNI_PATH, ip-stack",
                "1300, 3, REMOTE, 100Gb/s, 1, INFINIBAND, provider",
        "1100, 12.1, NODE, 100Gb/s, 1, INFINIBAND, through-nic", "300, 12.1, NODE, 100Gb/s, 1, INFINIBAND, healthy",
                "1200, 12, REMOTE, , 1, , unknown"
    })
    void aLatencyCurveIsHeldToItsNetwork(
            double fixedNanos,
            double bytesPerNano,
            Peer peer,
            String link,
            int rails,
            FabricKind fabric,
            String expected) {
        assertThat(verdict(of(
                        OsuLogs.read(OsuLogs.latency("", size -> fixedNanos + size / bytesPerNano)),
                        null,
                        peer,
                        link,
                        rails,
                        fabric)))
                .isEqualTo(expected);
    }

    @Test
    void noThresholdIsAdvisedOverALowLevel() {
        Measurements logs = OsuLogs.read(
                OsuLogs.latency("OMPI_MCA_pml=ob1", size -> (size < 65536 ? 20_000 : 120_000) + size / 2.0));
        Diagnosis slowLink = of(logs, null, Peer.REMOTE, "20Gb/s", 1, FabricKind.ETHERNET);
        Diagnosis fastLink = of(logs, null, Peer.REMOTE, "200Gb/s", 1, FabricKind.INFINIBAND);

        assertThat(slowLink.prescription().recommendation().settings())
                .containsOnlyKeys("OMPI_MCA_btl_tcp_eager_limit");
        assertThat(fastLink.prescription().recommendation().settings()).isEmpty();
        assertThat(fastLink.cliffs())
                .singleElement()
                .satisfies(cliff -> assertThat(cliff.trials()).isEmpty());
    }

    @Test
    void anAtomicForEachElementIsNamedAndComparedWithMessages() {
        Diagnosis diagnosis = Diagnosis.of(Measurements.read(SharedData.path("public/one-sided/02-both-paths.csv")));

        assertThat(diagnosis.level().explanation()).contains("16.1 us for each 8 B");
        assertThat(diagnosis.contests().get(0).leads()).singleElement().satisfies(lead -> {
            assertThat(lead.slowest()).isEqualTo("native");
            assertThat(lead.factor()).isCloseTo(245, within(0.5));
        });
    }
}
