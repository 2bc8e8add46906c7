package org.wireplan.measurement;

import java.util.List;
import org.wireplan.input.TextFile;

/** A short log of each format, with made-up round figures. */
final class Samples {
    static final String OSU = """
            # OSU MPI Latency Test v7.4
            # Datatype: MPI_CHAR.
            # Size       Avg Latency(us)  P50 Tail Lat(us)
            8                       1.50              1.40
            1024                    2.00              1.90
            65536                  10.00              9.90
            """;
    static final String IMB = """
            # Benchmarking Unidir_Put
            # #processes = 2
            #    MODE: AGGREGATE
                   #bytes #repetitions      t[usec]   Mbytes/sec
                        8         1000         0.25        32.00
                     1024         1000         0.50      2048.00
            #    MODE: NON-AGGREGATE
                   #bytes #repetitions      t[usec]   Mbytes/sec
                        8          100         2.00         4.00
                     1024 time-out.; Time limit (secs_per_sample * msg_sizes_list_len) is over
            """;
    static final String PERFTEST = """
                                RDMA_Write BW Test
             Mtu             : 4096[B]
             Max inline data : 0[B]
             #bytes     #iterations    BW peak[MB/sec]    BW average[MB/sec]   MsgRate[Mpps]
             8          5000             38.20              38.15              5.000000
             8388608    5000             8000.10            8000.00            0.001000
            """;
    static final String UCX = """
            $ ucx_perftest node2 -t ucp_put_lat
            | # iterations | typical | average | overall |  average |  overall |   average |   overall |
                     66276     1.900     2.100     2.100    1860.12    1860.12      476190      476190
                   1000000     1.800     1.990     2.000    1962.94    1953.12      502513      500000
            """;
    static final String FABTESTS = """
            name        bytes   iters   total       time     MB/sec    usec/xfer   Mxfers/sec
            64_lat      64      10k     1.2m        0.04s     32.00       2.00       0.50
            1.5k_lat    1.5k    10k     29m         0.06s    512.00       3.00       0.33
            """;
    static final String NETPIPE_CONSOLE = """
            Now starting the main loop
              0:       1 bytes    100 times -->      3.81 Mbps in       2.00 usec
              1:    1024 bytes    100 times -->   1953.12 Mbps in       4.00 usec
            """;
    static final String NETPIPE_FILE = """
                   1 3.814697   0.00000200
                1024 1953.125000   0.00000400
            """;
    static final String CSV = """
            op,size,time_us,protocol,block,reuse
            put,4KiB,3.5,pack,64,1
            put,8KiB,4.5,pack,64,1
            get,8,2,,,
            """;
    static final String PROTOCOL_TABLE = """
            [17.1] [node0:66 :0]   | perftest intra-node cfg#0                          |
            [17.1] [node0:66 :0]   | tagged message by ucp_tag_send*(multi) from cuda/GPU0 |
            [17.1] [node0:66 :0]   +-------+-----------+--------------------+--------+
            [17.1] [node0:66 :0]   | Count | Range     | Description        | Config |
            [17.1] [node0:66 :0]   |     0 |         0 | eager short        | tcp/lo |
            [17.1] [node0:66 :0]   |     7 | 1..262143 | eager zero-copy    | tcp/lo |
            [17.1] [node0:66 :0]   |     0 | 256K..inf | (?) rendezvous     | tcp/lo |
            """;

    static final List<String> ALL =
            List.of(OSU, IMB, PERFTEST, UCX, FABTESTS, NETPIPE_CONSOLE, NETPIPE_FILE, CSV, PROTOCOL_TABLE);

    private Samples() {}

    static Measurements read(String text) {
        return Measurements.read(List.of(new TextFile("log", text)));
    }

    /** Each curve as "benchmark op goal size:nanos ...", to the nearest nanosecond. */
    static List<String> summary(Measurements measurements) {
        return measurements.curves().stream()
                .map(curve -> curve.title() + " " + curve.experiment().op() + " "
                        + curve.experiment().goal()
                        + curve.points().stream()
                                .map(point -> " " + point.sizeBytes() + ":" + Math.round(point.nanos()))
                                .reduce("", String::concat))
                .toList();
    }
}
