package org.wireplan.schedule;

/** What does a copy, a fill or a reduction. */
public enum Mover {
    /** The CPU, in the library's datatype engine. Host memory only. */
    CPU,
    /** The CPU, in the user's own loop. Host memory only. */
    HAND,
    /** The CPU, through {@code gpu.mapping}. Only copies between host and GPU memory. */
    MAPPING,
    /** The GPU's copy engine. The CPU launches it and later polls it. */
    ENGINE,
    /** A kernel on the GPU that packs or unpacks. The CPU launches it and later polls it. */
    GPU_KERNEL,
    /** The CPU, into or out of a bounce buffer that both ranks of a node have mapped. */
    BOUNCE,
    /** The kernel, between two ranks of a node. */
    KERNEL,
    /** The CPU, from or to another rank's buffer that it has attached. */
    ATTACHED
}
