package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands say of Open MPI 5.0, libfabric 2.6, MPICH 5.0 and UCX 1.22. */
class CurrentLibrariesTest {
    private static final Path ROOT = Path.of(System.getProperty("wireplan.root"));
    private static final String OB1 = "-p shm --peer node --policy open-mpi";

    @TempDir
    static Path folder;

    @BeforeAll
    static void importLanes() {
        Path dump = ROOT.resolve("samples/devices/ucx-1.22-shm-tcp.txt");
        Cli.run("import --transport posix,cma", dump, "-o", folder.resolve("shm.yaml"))
                .succeeded();
        Cli.run("import --transport tcp", dump, "-o", folder.resolve("tcp.yaml"))
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            send 4016 --peer node -p shm --policy open-mpi | eager
            send 4017 --peer node -p shm --policy open-mpi | rget
            send 18433 -p slingshot-11 --policy libfabric | cxi_eager
            send 18434 -p slingshot-11 --policy libfabric | cxi_rndv
            send 18434 -p slingshot-11 --policy open-mpi | cxi_rndv
            send 4098 -p slingshot-11 --policy libfabric --knob api_version=2.1 | cxi_rndv
            send 193 --peer node -p efa --policy libfabric --knob api_version=2.4 | shm_inject
            send 65537 -p efa --policy open-mpi | efa_longcts
            send 65457 -p tcp-10g --policy open-mpi | rput
            send 262144 -p ib-hdr --policy open-mpi | rndv/get/zcopy
            send 262143 -p ib-hdr --policy open-mpi --knob call=isend | rndv/get/zcopy
            send 64KiB -p ib-hdr --policy open-mpi --knob OMPI_MCA_pml=^ucx | rput
            put 64KiB -p slingshot-11 --policy open-mpi | osc_rdma
            send 4MiB -p textbook --policy mpich --knob MPIR_CVAR_CH4_OFI_RNDV_PROTOCOL=read | send_normal
            send 4MiB -p textbook --policy mpich --knob MPIR_CVAR_CH4_OFI_EAGER_THRESHOLD=65536 --origin-layout 64:128 | send_rndv_write
            send 1GiB -p textbook --policy mpich | send_normal
            send 1GiB -p textbook --policy mpich --knob version=4.3 | send_huge
            send 8112 --peer node -p ib-hdr --policy mpich | shm_eager
            send 8113 --peer node -p ib-hdr --policy mpich | shm_rndv
            send 8192 --peer node -p ib-hdr --policy mpich | shm_cma
            send 8192 --peer node -p ib-hdr --policy mpich --knob version=4.3 | shm_rndv
            put 8 -p textbook --policy mpich --knob request=true | rdma_write
            put 8 -p textbook --policy mpich --knob request=true --knob version=5.0.1 | inject_write
            put 64KiB --peer node -p ib-hdr --policy mpich --knob MPIR_CVAR_NOLOCAL=1 | rdma_write
            accumulate 8 -p textbook --policy mpich --knob accumulate_ops=same_op | native_atomic
            accumulate 8 -p textbook --policy mpich --knob accumulate_ops=same_op --knob FI_PROVIDER=verbs;ofi_rxm | am_eager
            put 8 -p tcp.yaml --policy ucx | put/offload/zcopy
            put 8 -p tcp-10g --policy ucx | put/offload/zcopy
            put 8 -p tcp.yaml --policy ucx --knob UCX_TCP_PUT_ENABLE=n | put/am/bcopy
            send 346394 -p tcp.yaml --policy ucx --knob UCX_RNDV_SCHEME=put_zcopy | egr/multi/bcopy
            send 346395 -p tcp.yaml --policy ucx --knob UCX_RNDV_SCHEME=put_zcopy | rndv/put/zcopy
            put 64 -p shm.yaml --policy ucx | put/offload/short
            put 64 -p shm.yaml --policy ucx --knob window_memory=user | put/offload/zcopy
            fetch-atomic -p shm.yaml --policy ucx | amo/offload
            fetch-atomic -p shm.yaml --policy ucx --knob window_memory=user | amo/sw
            """)
    void chooses(String query, String protocol) {
        assertThat(plan(query).at("/best/protocol").asText()).isEqualTo(protocol);
        if (!query.contains("GiB")) {
            run("run " + query).succeeded();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plan put 2GiB --policy mpich | 1 | the transfer would fail
            plan get 8KiB -p tcp-10g --set nic.max_message=64 --policy open-mpi | 1 | the transfer would fail
            plan put 64KiB --policy mpich --peer node | 1 | shared-memory module
            plan cswap --datatype double --policy mpich -p slingshot-11 | 1 | MPI_ERR_TYPE
            plan get-accumulate 64 --atomic-op cswap --policy mpich | 1 | takes one element
            plan cswap --datatype double --policy open-mpi | 1 | MPI_ERR_TYPE
            plan accumulate 8 -p tcp-10g --policy open-mpi | 1 | only over UCX
            plan send 8 -p omni-path --policy open-mpi | 1 | omni-path are not modelled
            plan send 8 --policy ucx --knob UCX_PROTOS=^rndv* | 1 | UCX_PROTOS
            export --for ucx --op send --knob UCX_TLS=tcp | 2 | leaves no lane
            plan send 8 --policy ucx --knob UCX_PROTO_ENABLE=n | 2 | turns off protocols v2
            plan send 8 --policy ucx --knob UCX_RNDV_THRESH=intra:4k | 2 | no value for inter
            plan send 8 --policy mpich --knob MPIR_CVAR_CH4_NETMOD=ucx | 2 | models the ofi netmod
            plan send 8 --policy open-mpi --knob btl_sm_eager_limit=79 | 2 | for its headers
            plan send 8 --policy open-mpi --knob btl=self,openib | 2 | is not one of
            plan send 8 --policy open-mpi --knob btl=self,SM | 2 | lower case
            plan send 8 --policy open-mpi --knob btl=self,^tcp | 2 | not at its start
            plan send 8 -p tcp-10g --policy open-mpi --knob btl=self,sm | 2 | reaches another node
            plan send 8 --policy libfabric --knob FI_OFI_RXM_BUFFER_SIZE=16k | 2 | with no unit
            """)
    void refusesWhatItDoesNotModelOrTheLibraryWouldNotDo(String line, int status, String cause) {
        Cli run = run(line);

        assertThat(run.status()).isEqualTo(status);
        assertThat((run.out() + run.err()).replaceAll("\\s+", " ")).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -p ib-hdr --policy open-mpi --knob OMPI_MCA_btl_sm_eager_limit=8k | has no effect: on ib-hdr the pml is ucx
            -p tcp-10g --policy open-mpi --knob UCX_RNDV_THRESH=8k | has no effect: on tcp-10g the pml is ob1
            -p shm --policy open-mpi --knob smsc=xpmem --knob btl_sm_eager_limit=8k | xpmem forces it
            -p shm --policy open-mpi --knob btl_vader_single_copy_mechanism=none | passed over
            -p shm --policy open-mpi --knob pml=ucx | are both any
            -p efa --policy libfabric --knob FI_CXI_RDZV_THRESHOLD=4096 | the provider is efa
            --policy mpich --knob MPIR_CVAR_CH4_OFI_ENABLE_MULTI_NIC_STRIPING=1 | no send reads it in MPICH 5.0
            --policy mpich --knob MPIR_CVAR_CH4_OFI_ENABLE_GPU_PIPELINE=1 | the choices of MPICH 4.3
            """)
    void aKnobThatIsSetInVainOrSelectsAVersionGetsANote(String flags, String note) {
        assertThat(plan("send 8 " + flags).get("notes").toString()).contains(note);
    }

    @Test
    void aSwapOverUcxIsEstimatedAndPricedAsAFetch() {
        JsonNode swap = plan("atomic --atomic-op swap -p shm.yaml --policy ucx");

        assertThat(swap.get("rule").asText()).contains("172 ns");
        assertThat(swap.get("best"))
                .isEqualTo(plan("fetch-atomic --atomic-op swap -p shm.yaml --policy ucx")
                        .get("best"));
    }

    @Test
    void aHeadersRangeEndsWhereTheTransferWouldFail() {
        assertThat(run("export --for c-header --op put --policy mpich -p textbook")
                        .succeeded()
                        .out())
                .contains("Warning: no put from 1073741825 B", "  {UINT64_MAX, WIREPLAN_NONE,")
                .doesNotContain("{UINT64_MAX, WIREPLAN_RDMA_WRITE,");
    }

    @Test
    void anExportForMpichSetsOnlyWhatItsVersionReadsAndNamesTheNetmod() {
        String gpu =
                "export --for mpich -p ib-ndr-h100 --set gpu.direct=null --op send --origin-memory gpu --target-memory gpu";
        String rails = "export --for mpich -p textbook --set link.rails=2 --op send";

        assertThat(run(gpu).succeeded().out())
                .doesNotContain("GPU_PIPELINE")
                .contains("OFI_EAGER_THRESHOLD=", "OFI_PIPELINE_CHUNK_SZ=");
        assertThat(run(gpu + " --knob version=4.3").succeeded().out())
                .contains("ENABLE_GPU_PIPELINE=1", "for MPICH 4.3");
        assertThat(run(rails).succeeded().out()).doesNotContain("STRIPING");
        assertThat(run("export --for mpich -p textbook --op put").succeeded().out())
                .contains("export MPIR_CVAR_CH4_NETMOD=ofi", "for MPICH 5.0", "MPIR_CVAR_NOLOCAL=1");
    }

    @ParameterizedTest
    @CsvSource({
        "open-mpi, tcp-10g, mca-params.conf",
        "open-mpi, ib-hdr, ucx.conf",
        "open-mpi, efa, efa.sh",
        "libfabric, ib-hdr, rxm.sh"
    })
    void anExportIsReadBackWithTheRegretThatItPromises(String library, String machine, String name) throws IOException {
        Path file = folder.resolve(name);
        String sweep = " --op send -p " + machine + " --format json";
        JsonNode export = Cli.run("export --for " + library + sweep + " -o", file)
                .succeeded()
                .json();
        JsonNode audit = Cli.run("audit --policy " + library + sweep + " --knob-file", file)
                .succeeded()
                .json();

        assertThat(export.get("settings")).isNotEmpty();
        assertThat(audit.get("regret")).isEqualTo(export.at("/regret/after"));
        assertThat(Files.readString(file).contains("\nexport ")).isEqualTo(name.endsWith(".sh"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "export OMPI_MCA_btl_sm_eager_limit=8k",
                "btl_sm_eager_limit=0x2000",
                "btl_sm_eager_limit=8KB",
                "# site defaults\\nbtl = self,vader\\r\\nbtl_vader_eager_limit = 8192",
                "mpirun -np 2 --mca pml ob1 \\\\n  -mca btl_sm_eager_limit 8k -x PATH ./app --size 4",
                "OMP_NUM_THREADS=1 /opt/bin/mpiexec -x OMPI_MCA_btl_sm_eager_limit=8k ./app",
                "mca:btl:sm:param:btl_sm_eager_limit:value:8192\\nmca:btl:sm:param:btl_sm_eager_limit:source:environment"
            })
    void openMpisSettingsAreReadInEachFormThatItTakes(String text) {
        String file = text.replace("\\n", "\n").replace("\\r", "\r");

        assertThat(LongStream.of(8112, 8113)
                        .mapToObj(size -> Cli.piping(
                                        file, "plan send " + size + " " + OB1 + " --format json --knob-file -")
                                .succeeded()
                                .json()
                                .at("/best/protocol")
                                .asText()))
                .containsExactly("eager", "rget");
    }

    @Test
    void aValueThatAnMcaFileWouldCutIsRefused() {
        Path file = folder.resolve("cut.conf");

        assertThat(Cli.run("export --for open-mpi --op send -p efa --knob FI_PROVIDER=tcp;ofi_rxm -o", file)
                        .refusal())
                .contains("at the semicolon");
        assertThat(file).doesNotExist();
    }

    @Test
    void openMpisOwnListingGivesItsDefaults() throws URISyntaxException {
        Path listing =
                Path.of(getClass().getResource("/openmpi-5.0.11_ompi_info.txt").toURI());
        for (String machine : new String[] {"shm", "tcp-10g", "ib-hdr"}) {
            String table = "table send --policy open-mpi --format json -p " + machine;
            JsonNode listed =
                    Cli.run(table + " --knob-file", listing).succeeded().json();

            assertThat(listed.get("ranges")).isEqualTo(Cli.run(table).json().get("ranges"));
            assertThat(listed.get("notes").toString()).doesNotContain("no effect");
        }
    }

    @Test
    void theLibrarysOwnVariablesAreAlwaysNamed() {
        String env = "A=1\nB=1\nC=1\nD=1\nE=1\nF=1\nUCX_TM_THRESH=1k\n";

        assertThat(Cli.piping(env, "plan send 8 --policy ucx --knob-file -")
                        .succeeded()
                        .prose())
                .contains("UCX_TM_THRESH, A, B, C, D, E and 1 more");
        assertThat(Cli.piping(env, "export --for c-header --op put -p textbook --policy ucx --knob-file -")
                        .succeeded()
                        .err())
                .contains("UCX_TM_THRESH");
    }

    @Test
    void diagnoseAdvisesOnlyASettingThatMovesTheStep() {
        assertThat(diagnosed(stepAfter(16384), "intel-mpi", "remote"))
                .contains("FI_OFI_RXM_BUFFER_SIZE=65535")
                .doesNotContain("SAR_LIMIT");
        assertThat(diagnosed(stepAfter(131072), "intel-mpi", "remote"))
                .contains("FI_OFI_RXM_SAR_LIMIT=")
                .doesNotContain("BUFFER_SIZE");
        assertThat(diagnosed(stepAfter(16384), "mpich", "remote"))
                .contains("FI_OFI_RXM_BUFFER_SIZE")
                .doesNotContain("OFI_EAGER_THRESHOLD");
        assertThat(diagnosed(stepAfter(65536), "efa", "remote"))
                .contains("MAX_MEDIUM_MESSAGE_SIZE")
                .doesNotContain("MIN_READ");
        assertThat(diagnosed(stepAfter(16384), "open-mpi", "remote")).doesNotContain("UCX_RNDV_THRESH");
        assertThat(diagnosed(stepAfter(131072), "open-mpi", "remote")).contains("UCX_RNDV_THRESH");
        assertThat(diagnosed(stepAfter(128), "ucx", "remote")).doesNotContain("TX_MIN_INLINE");
        assertThat(Cli.run("diagnose --library open-mpi --peer node", ROOT.resolve("samples/measurements/ucx-shm.csv"))
                        .prose())
                .contains("OMPI_MCA_btl_sm_eager_limit=32848", "under ob1");
        assertThat(Cli.run(
                                "diagnose --library mpich --peer remote",
                                ROOT.resolve("samples/measurements/netpipe-mpich.out"))
                        .prose())
                .contains("FI_OFI_RXM_BUFFER_SIZE")
                .doesNotContain("OFI_EAGER_THRESHOLD=32768");
    }

    @Test
    void blueGeneKeepsNoWriteBehindARead() {
        assertThat(run("profiles show bgq").succeeded().out()).containsPattern("ordering.war +0 B");
    }

    /** 2 us and 10 GB/s, and a step at the limit that doubles the time there. */
    private static String stepAfter(long limit) {
        return "# OSU MPI Latency Test v7.3\n# Size Latency (us)\n"
                + LongStream.iterate(1, size -> size <= 4 << 20, size -> 2 * size)
                        .mapToObj(size -> size + " " + (2 + size / 1e4 + (size > limit ? 2 + limit / 1e4 : 0)) + "\n")
                        .collect(Collectors.joining());
    }

    private static String diagnosed(String log, String library, String peer) {
        return Cli.piping(log, "diagnose - --library " + library + " --peer " + peer)
                .prose();
    }

    private static JsonNode plan(String query) {
        return run("plan " + query + " --format json").succeeded().json();
    }

    private static Cli run(String line) {
        return Cli.run(line.replaceAll("\\w+\\.yaml", "'" + folder + "/$0'"));
    }
}
