package org.wireplan.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.input.TextFile;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.Profiles;

/** Other people's dumps are not part of the project, so these run only where they are at hand. */
class RealDumpsTest {
    private static DeviceImport run(String... names) {
        return DeviceImport.from(Stream.of(names).map(RealDumpsTest::file).toList(), DeviceImport.Options.DEFAULT);
    }

    private static TextFile file(String name) {
        String folder = name.contains("__") ? "data/public/devices" : "data/own/captures";
        Path path = Path.of(System.getProperty("wireplan.shared", ""), folder, name + ".txt");
        assumeTrue(Files.exists(path));
        return TextFile.read(path);
    }

    /** A speed of 0 is a dump that gives none. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ucx_info_d__cuda-gdr-mlx5__cori-gpu-2019 | rc_mlx5       | mlx5_0:1      | 11794.23 | 2048
            ucx_info_d__fdr-cx5__ucx19-indented      | rc_mlx5       | mlx5_0:1      | 6433.22  | 2048
            ucx_info_d__hdr-cuda-gdr__ucx116         | rc_mlx5       | mlx5_0:1      | 23588.47 | 2048
            ucx_info_d__hdr-knem__azure              | rc_mlx5       | mlx5_0:1      | 23588.47 | 220
            ucx_info_d__roce25-ib100__two-nics       | rc_mlx5       | mlx5_2:1      | 11794.23 | 2048
            fi_info_v__efa__libfabric2               | efa           | rdmap79s0-rdm | 11920.93 | 4096
            fi_info_v__verbs-rxd__libfabric-manual   | verbs;ofi_rxd | mlx5_0-dgram  | 0        | 220
            ucx-1.13.1_info_d                        | posix         | memory        | 12179    | 100
            ucx-1.22.0_info_d                        | posix         | memory        | 15360    | 100
            libfabric-1.17.0_fi_info_v_shm           | shm           | shm           | 0        | 4096
            libfabric-1.17.0_fi_info_v_sockets       | sockets       | lo            | 0        | 255
            libfabric-1.17.0_fi_info_v_tcp-ofi_rxm   | tcp;ofi_rxm   | lo            | 0        | 64
            libfabric-1.17.0_fi_info_v_tcp           | tcp;ofi_rxm   | lo            | 0        | 64
            libfabric-2.6.0_fi_info_v_shm            | shm           | shm           | 0        | 4096
            libfabric-2.6.0_fi_info_v_sockets        | sockets       | lo            | 0        | 255
            libfabric-2.6.0_fi_info_v_tcp-ofi_rxm    | tcp;ofi_rxm   | lo            | 0        | 64
            libfabric-2.6.0_fi_info_v_tcp            | tcp           | lo            | 0        | 128
            """)
    void everyDumpGivesItsFastestDevice(String name, String transport, String device, double mib, long inject) {
        DeviceImport result = run(name);
        List<DeviceImport.Listed> chosen =
                result.devices().stream().filter(DeviceImport.Listed::chosen).toList();
        assertThat(chosen)
                .map(rail -> rail.transport() + " " + rail.device())
                .containsExactly(transport + " " + device);
        HardwareProfile machine = result.profile().profile();
        assertThat(machine.nic().injectLimitBytes()).isEqualTo(inject);
        if (mib > 0) {
            assertThat(machine.link().bandwidth().at(0) * 1e9 / (1 << 20)).isCloseTo(mib, within(0.01));
        } else {
            assertThat(result.notes()).anyMatch(note -> note.contains("no link speed"));
        }
        assertThat(result.notes()).noneMatch(note -> note.contains("skipped") || note.contains("Left out"));
        assertThat(Profiles.read(new TextFile("saved", Profiles.write(result.profile()))))
                .isEqualTo(result.profile());
    }

    @ParameterizedTest
    @CsvSource({
        "ucx_proto_info__tag-cuda-staged__hdr, protocol tables",
        "ucx_proto_info__tag-host__hdr, protocol tables",
        "ucx_proto_info__tag-host__roce100, protocol tables",
        "ucx-1.22.0_info_c, not the output of ucx_info -d",
        "netpipe_tcp_stdout, use calibrate"
    })
    void otherOutputIsDeclinedWithItsReason(String name, String reason) {
        TextFile file = file(name);
        assertThatThrownBy(() -> DeviceImport.from(List.of(file), DeviceImport.Options.DEFAULT))
                .hasMessageContaining(reason);
    }

    @Test
    void aGpuHasThePathsThatTheDumpLists() {
        Gpu gpu = run("ucx_info_d__hdr-cuda-gdr__ucx116").profile().profile().gpu();
        assertThat(gpu.mapping()).isNotNull();
        assertThat(gpu.peer()).isNotNull();
        assertThat(run("ucx_info_d__hdr-knem__azure").profile().profile().gpu()).isNull();
    }

    @Test
    void libfabricAddsOrderingToTheSameAdapterInUcxsDump() {
        DeviceImport both = run("fi_info_v__verbs-rxd__libfabric-manual", "ucx_info_d__hdr-knem__azure");
        assertThat(both.profile().name()).isEqualTo("rc_mlx5");
        assertThat(both.profile()
                        .setting(Key.NIC_ORDERING_WAR)
                        .orElseThrow()
                        .provenance()
                        .note())
                .startsWith("fi_info -v");
    }
}
