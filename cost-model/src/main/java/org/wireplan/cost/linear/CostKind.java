package org.wireplan.cost.linear;

/** What time is spent on: the lines of a breakdown. */
public enum CostKind {
    TARGET_BUSY("target busy"),
    LATE_RECEIVE("late receive"),
    REGISTRATION("registration"),
    LOOKUP("lookup"),
    COPY("copy"),
    HAND_COPY("copy by hand"),
    MAPPED_COPY("GPU mapping"),
    KERNEL_COPY("kernel copy"),
    FILL("fill"),
    REDUCE("reduce"),
    GPU_LAUNCH("GPU launch"),
    GPU_COPY("GPU copy"),
    GPU_KERNEL("GPU kernel"),
    GPU_LATENCY("GPU latency"),
    POST("post"),
    LOCK("context lock"),
    GAP("NIC gap"),
    FETCH("fetch"),
    WIRE("wire"),
    BUS("bus"),
    HOPS("hops"),
    LATENCY("latency"),
    ATOMIC("atomic"),
    WAKEUP("thread wake-up"),
    HANDLER("handler"),
    POLL("poll"),
    COMPLETION("completion"),
    QUEUEING("queueing");

    private final String label;

    CostKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
