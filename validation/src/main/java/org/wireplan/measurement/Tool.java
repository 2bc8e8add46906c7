package org.wireplan.measurement;

/** What made a curve. */
public enum Tool {
    OSU("osu"),
    IMB("imb"),
    /** The verbs benchmarks, such as {@code ib_write_lat}. They drive the NIC with no library in between. */
    PERFTEST("perftest"),
    UCX_PERFTEST("ucx_perftest"),
    UCX_INFO("ucx_info"),
    NETPIPE("netpipe"),
    FABTESTS("fabtests"),
    NCCL("nccl-tests"),
    CSV("csv"),
    WIREPLAN("wireplan");

    private final String label;

    Tool(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
