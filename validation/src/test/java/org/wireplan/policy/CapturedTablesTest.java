package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.profile.HardwareProfile;

/** Tables that UCX 1.22 printed on the machine of the sample dump. */
class CapturedTablesTest {
    private static final Path DUMP =
            Path.of(System.getProperty("wireplan.root"), "samples/devices/ucx-1.22-shm-tcp.txt");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            put_tcp | tcp | window_memory | ucx
            tag_tcp_scheme-put | tcp | UCX_RNDV_SCHEME | put_zcopy
            put_posix-cma_user | posix,cma | window_memory | user
            put_posix_user | posix | window_memory | user
            fadd_posix-cma_user | posix,cma | window_memory | user
            put_posix-cma_allocated | posix,cma | window_memory | ucx
            """)
    void thePolicyHasTheSameTables(String capture, String transports, String knob, String value) throws IOException {
        String file = "ucx-1.22.0_proto_" + capture + ".txt";
        List<ProtocolTable> tables =
                ProtocolTable.allIn(TextFile.read(file, getClass().getResourceAsStream(file)));
        HardwareProfile machine = UcxTables.imported(new TextFile("dump", Files.readString(DUMP)), transports, null);

        assertThat(tables)
                .hasSizeGreaterThan(1)
                .allSatisfy(table -> assertThat(UcxTables.differences(
                                table, machine, Library.UCX.policy().with(knob, value)))
                        .isEmpty());
    }
}
