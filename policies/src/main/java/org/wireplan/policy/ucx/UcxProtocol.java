package org.wireplan.policy.ucx;

/** UCX's protocols. Those of a rendezvous and of atomics have shorter names than in its source. */
enum UcxProtocol {
    PUT_AM("put/am/bcopy"),
    PUT_SHORT("put/offload/short"),
    PUT_BCOPY("put/offload/bcopy"),
    PUT_ZCOPY("put/offload/zcopy"),
    PUT_IPC("put/offload/zcopy"),
    GET_AM("get/am/bcopy"),
    GET_BCOPY("get/bcopy"),
    GET_ZCOPY("get/zcopy"),
    GET_IPC("get/zcopy"),
    EAGER_SHORT("egr/short"),
    EAGER_BCOPY("egr/single/bcopy"),
    EAGER_ZCOPY("egr/single/zcopy"),
    MULTI_BCOPY("egr/multi/bcopy"),
    MULTI_ZCOPY("egr/multi/zcopy"),
    RNDV_GET("rndv/get/zcopy"),
    RNDV_GET_STAGED("rndv/get/mtype"),
    RNDV_GET_PIPELINE("rndv/get/pipeline"),
    RNDV_EMPTY("rndv/ats"),
    RNDV_AM_BCOPY("rndv/am/bcopy"),
    RNDV_AM_ZCOPY("rndv/am/zcopy"),
    RNDV_PUT("rndv/put/zcopy"),
    RNDV_PUT_STAGED("rndv/put/mtype"),
    RNDV_PUT_PIPELINE("rndv/put/pipeline"),
    RNDV_GET_IPC("rndv/get/zcopy"),
    RNDV_PUT_IPC("rndv/put/zcopy"),
    RNDV_MAPPED("rndv/rkey_ptr"),
    ATOMIC_SOFTWARE("amo/sw"),
    ATOMIC_OFFLOAD("amo/offload"),
    ATOMIC_STAGED("amo/mtype");

    private final String label;

    UcxProtocol(String label) {
        this.label = label;
    }

    /** Whether it is zero copy on the lane between the GPUs of a node. */
    boolean isBetweenGpus() {
        return this == PUT_IPC || this == GET_IPC || this == RNDV_GET_IPC || this == RNDV_PUT_IPC;
    }

    @Override
    public String toString() {
        return label;
    }
}
