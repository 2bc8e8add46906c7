package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.knob.KnobSetting;
import org.wireplan.profile.Peer;

class EnvironmentTest {
    private static final String TABLE =
            "# OSU MPI Latency Test v7.4\n# Size Avg Latency(us)\n8 1.00\n16 1.10\n32 1.20\n";

    private static List<String> variables(String log) {
        return OsuLogs.read(log).curves().stream()
                .map(curve -> curve.environment().variables().toString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        export UCX_RNDV_THRESH="16k"                                   | {UCX_RNDV_THRESH=16k}
        $ mpirun --mca pml ob1 -x UCX_TLS=tcp,self -np 2 ./osu_latency | {OMPI_MCA_pml=ob1, UCX_TLS=tcp,self}
        mpiexec -genv FI_PROVIDER mlx -n 2 osu_latency                 | {FI_PROVIDER=mlx}
        PE 0:   MPICH_SMP_SINGLE_COPY_SIZE  = 8192                     | {MPICH_SMP_SINGLE_COPY_SIZE=8192}
        == run with pml=ob1 UCX_PROTO_INFO=y UCX_LOG_LEVEL=info        | {OMPI_MCA_pml=ob1}
        UCX  WARN  unused variables (set UCX_UNUSED=n to suppress)     | {}
        export UCX_RNDV_THRESH=$threshold                              | {}
        """)
    void aLogShowsItsVariablesInManyWays(String line, String expected) {
        assertThat(variables(line + "\n" + TABLE)).containsExactly(expected);
    }

    @Test
    void anExportLastsUntilItIsUnsetAndACommandsVariablesDoNot() {
        assertThat(variables("export UCX_TLS=rc\nmpirun -x UCX_RNDV_THRESH=1k osu_latency\n" + TABLE
                        + "mpirun osu_latency\n" + TABLE + "unset UCX_TLS\n" + TABLE))
                .containsExactly("{UCX_RNDV_THRESH=1k, UCX_TLS=rc}", "{UCX_TLS=rc}", "{}");
        assertThat(variables("# UCX_RNDV_THRESH=1k\n" + TABLE + TABLE + "# the defaults\n" + TABLE))
                .containsExactly("{UCX_RNDV_THRESH=1k}", "{UCX_RNDV_THRESH=1k}", "{}");
    }

    @ParameterizedTest
    @CsvSource({
        "env, '', OMPI_MCA_btl_sm_eager_limit=8192",
        "btl_sm_eager_limit, default, 8192",
        "OMPI_MCA_BTL_SM_EAGER_LIMIT, auto, 8192"
    })
    void aColumnOfSettingsKeepsRunsApart(String column, String first, String second) {
        List<Curve> curves = OsuLogs.read(column + ",size,time_us\n" + first + ",8,1\n" + first + ",16,1\n" + second
                        + ",8,1.1\n" + second + ",16,1.1\n")
                .curves();

        assertThat(curves)
                .extracting(Curve::title)
                .containsExactly("send", "send with OMPI_MCA_btl_sm_eager_limit=8192");
        assertThat(curves)
                .as("only a variable of shared memory was varied")
                .allMatch(curve -> curve.environment().peer() == Peer.NODE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        UCX_TLS=posix,cma,self                        | NODE
        OMPI_MCA_pml=ob1 OMPI_MCA_btl=vader,self      | NODE
        FI_PROVIDER=shm                               | NODE
        UCX_TLS=sm,rc,self                            |
        UCX_TLS=^tcp                                  |
        OMPI_MCA_pml=ucx OMPI_MCA_btl=sm,self         |
        """)
    void transportsOfSharedMemoryAloneMeanOneNode(String variables, Peer expected) {
        assertThat(Environment.of(KnobSetting.shownIn(variables)).peer()).isEqualTo(expected);
    }

    @Test
    void repeatsAreMergedAtTheirTypicalLevelAndOtherCurvesAreNot() {
        List<Curve> merged = Repeats.merged(OsuLogs.read(
                        OsuLogs.latency("", size -> 1000 + size),
                        OsuLogs.latency("", size -> 1.5 * (1000 + size)),
                        OsuLogs.latency("", size -> 1.2 * (1000 + size)),
                        OsuLogs.latency("", size -> 1000 + 5 * size))
                .curves());

        assertThat(merged).hasSize(2);
        assertThat(merged.get(0).times().get(1L << 20)).isCloseTo(1.2 * (1000 + (1 << 20)), withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"UCX_RNDV_THRESH=8192, 1", "UCX_ZCOPY_THRESH=0, 1.4", "UCX_MAX_EAGER_RAILS=2, 1.4"})
    void smallSizesAreAControlOnlyForASettingThatSparesThem(String setting, double expected) {
        List<Curve> curves = Repeats.levelled(OsuLogs.read(
                        OsuLogs.latency("", size -> 1000 + size), OsuLogs.latency(setting, size -> 1.4 * (1000 + size)))
                .curves());

        assertThat(curves.get(1).times().get(65536L) / curves.get(0).times().get(65536L))
                .isCloseTo(expected, within(0.01));
    }
}
