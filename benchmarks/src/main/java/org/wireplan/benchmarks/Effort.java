package org.wireplan.benchmarks;

/** How long to measure: JMH's iterations, and how often a whole process is run. */
enum Effort {
    SHORT(6, 3, 1),
    FULL(12, 15, 5);

    static final int ITERATION_MILLIS = 150;

    final int warmUps;
    final int iterations;
    final int processRuns;

    Effort(int warmUps, int iterations, int processRuns) {
        this.warmUps = warmUps;
        this.iterations = iterations;
        this.processRuns = processRuns;
    }
}
