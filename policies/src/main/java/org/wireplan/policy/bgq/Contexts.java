package org.wireplan.policy.bgq;

/** What each process gets of a node's FIFOs and hardware threads, as the provider shares them out. */
record Contexts(int processesPerNode) {
    private static final int INJECTION_FIFOS = 512;
    private static final int RECEPTION_FIFOS = 256;
    private static final int HARDWARE_THREADS = 64;

    int transmit() {
        return INJECTION_FIFOS / 3 / processesPerNode;
    }

    int receive() {
        return RECEPTION_FIFOS / processesPerNode;
    }

    /** Those left once each process has a thread of its own. */
    int progressThreads() {
        return Math.max(0, HARDWARE_THREADS / processesPerNode - 1);
    }

    @Override
    public String toString() {
        return "With ppn=" + processesPerNode + ", a process has " + transmit() + " transmit contexts, " + receive()
                + " receive contexts and up to " + progressThreads() + " progress threads";
    }
}
