package org.wireplan.policy.ucx;

/** All that UCX's choice depends on besides the size: it keeps one table for each. */
record Call(Api api, End local, End remote, boolean fast, boolean stream, boolean withinNode) {
    enum Api {
        PUT,
        GET,
        TAG_SEND,
        AM_SEND,
        ATOMIC_POST,
        ATOMIC_FETCH
    }

    /**
     * A user's buffer. Data that is not contiguous has a generic datatype, which callbacks pack.
     *
     * @param reachable the NIC can work on this kind of memory
     */
    record End(boolean contiguous, boolean gpu, boolean reachable) {
        static final End HOST = new End(true, false, true);

        boolean isPlainGpu() {
            return contiguous && gpu;
        }

        boolean inPlace() {
            return contiguous && reachable;
        }
    }
}
