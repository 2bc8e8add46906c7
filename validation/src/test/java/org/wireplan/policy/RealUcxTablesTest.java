package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.profile.HardwareProfile;

/** The policy's tables against those of a real UCX on loopback. {@code -Dwireplan.mixes=1000} takes every mix. */
class RealUcxTablesTest {
    private static final int MIXES = Integer.getInteger("wireplan.mixes", 24);
    private static final List<String> TRANSPORTS = List.of("posix", "posix,cma", "sysv", "sysv,cma", "tcp");
    private static final List<String> FOR_SENDS = List.of(
            "",
            "UCX_RNDV_THRESH=1k",
            "UCX_RNDV_THRESH=16k",
            "UCX_RNDV_THRESH=1m",
            "UCX_RNDV_THRESH=inf",
            "UCX_RNDV_THRESH=intra:4k,inter:64k",
            "UCX_ZCOPY_THRESH=512",
            "UCX_ZCOPY_THRESH=32k",
            "UCX_ZCOPY_THRESH=inf",
            "UCX_BCOPY_THRESH=32",
            "UCX_RNDV_SCHEME=get_zcopy",
            "UCX_RNDV_SCHEME=put_zcopy",
            "UCX_RNDV_SCHEME=am",
            "UCX_RNDV_SEND_NBR_THRESH=32k",
            "UCX_RNDV_PERF_DIFF=10",
            "UCX_BCOPY_BW=2000MBps",
            "UCX_BCOPY_BW=20000MBps",
            "UCX_TCP_PUT_ENABLE=n",
            "UCX_PROTO_OVERHEAD=40ns,rndv_rts:2us");
    private static final List<String> FOR_RMA = List.of(
            "",
            "UCX_ALLOC_PRIO=heap",
            "UCX_ZCOPY_THRESH=512",
            "UCX_ZCOPY_THRESH=32k",
            "UCX_ZCOPY_THRESH=inf",
            "UCX_BCOPY_THRESH=32",
            "UCX_PREFER_OFFLOAD=n",
            "UCX_BCOPY_BW=2000MBps",
            "UCX_TCP_PUT_ENABLE=n");
    private static final List<String> FOR_ATOMICS = List.of("", "UCX_ALLOC_PRIO=heap");

    private record Mix(String transports, String test, String setting) {}

    @Test
    void theProtocolsAndTheirBoundariesAgree() throws Exception {
        assumeTrue(
                Installed.output("ucx_info -v", Map.of()).matches("(?s).*ersion:? ?=?1\\.[2-9]\\d\\..*"),
                "UCX is older than 1.20");
        TextFile dump = new TextFile("ucx_info -d", Installed.output("ucx_info -d", Map.of()));
        List<Mix> mixes = mixes();
        List<String> differences = new ArrayList<>();
        int tables = 0;
        for (Mix mix : mixes) {
            HardwareProfile machine =
                    UcxTables.imported(dump, mix.transports(), mix.transports().equals("tcp") ? "lo" : null);
            String[] setting = mix.setting()
                    .replace("UCX_ALLOC_PRIO=heap", "window_memory=user")
                    .split("=", 2);
            LibraryPolicy policy = setting.length == 1
                    ? Library.UCX.policy()
                    : Library.UCX.policy().with(setting[0], setting[1]);
            List<ProtocolTable> printed = tables(mix);
            assertThat(printed).as("%s", mix).isNotEmpty();
            tables += printed.size();
            printed.forEach(table -> UcxTables.differences(table, machine, policy)
                    .forEach(difference -> differences.add(mix + " " + difference)));
        }
        System.out.println(mixes.size() + " mixes, " + tables + " tables, " + differences.size() + " differ");

        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static List<Mix> mixes() {
        List<Mix> all = new ArrayList<>();
        for (String transports : TRANSPORTS) {
            for (String test :
                    List.of("tag_lat", "ucp_am_lat", "ucp_put_bw", "ucp_get", "ucp_add", "ucp_fadd", "ucp_cswap")) {
                (test.endsWith("_lat") ? FOR_SENDS : test.matches(".*(put|get).*") ? FOR_RMA : FOR_ATOMICS)
                        .forEach(setting -> all.add(new Mix(transports, test, setting)));
            }
        }
        Collections.shuffle(all, new Random(1));
        return all.subList(0, Math.min(MIXES, all.size()));
    }

    private static List<ProtocolTable> tables(Mix mix) throws IOException, InterruptedException {
        Map<String, String> variables =
                new HashMap<>(Map.of("UCX_TLS", mix.transports(), "UCX_NET_DEVICES", "lo", "UCX_PROTO_INFO", "y"));
        if (!mix.setting().isEmpty()) {
            variables.put(mix.setting().split("=", 2)[0], mix.setting().split("=", 2)[1]);
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process server = Installed.start("ucx_perftest -p " + port, variables);
        try {
            String log = "Connection refused";
            for (int attempt = 0; attempt < 100 && log.contains("Connection refused"); attempt++) {
                Thread.sleep(30);
                log = Installed.output(
                        "ucx_perftest 127.0.0.1 -p " + port + " -t " + mix.test() + " -s 8 -n 2 -w 1 -f", variables);
            }
            // The policy has no active message that asks for a reply.
            return ProtocolTable.allIn(new TextFile("log", log)).stream()
                    .filter(table -> !table.call().contains("reply flag"))
                    .toList();
        } finally {
            server.destroy();
            server.waitFor();
        }
    }
}
