package org.wireplan.cost.throughput;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Resources;

/**
 * What is due when, on two CPUs that each finish a piece of work before they take the oldest next one. A new job is mostly among the soonest, so a sorted array is quicker than a heap.
 */
final class ReadyQueue {
    /** Something to do. It can be on the queue only once at a time. */
    abstract static class Job {
        private double nanos;

        /** The CPU that it queues for once it is due. */
        private @Nullable Processor processor;

        abstract void run();
    }

    private final Processor[] processors = {new Processor(0), new Processor(1)};

    /** The soonest is last. */
    private Job[] due = new Job[64];

    private int count;
    private double now;
    private int running = Resources.NONE;

    /** The time of the job under way, with the CPU time that it has spent. */
    double now() {
        return now;
    }

    double spend(double nanos) {
        now += nanos;
        return now;
    }

    /** Does the next thing, if there is one. */
    boolean next() {
        if (count == 0) {
            return false;
        }
        Job job = due[--count];
        now = job.nanos;
        if (job.processor == null) {
            job.run();
        } else {
            job.processor.take(job);
        }
        return true;
    }

    /** After all that is due by then. */
    void at(double nanos, Job job) {
        if (count == due.length) {
            due = Arrays.copyOf(due, 2 * count);
        }
        int place = 0;
        for (int end = count; place < end; ) {
            int middle = (place + end) >>> 1;
            if (due[middle].nanos > nanos) {
                place = middle + 1;
            } else {
                end = middle;
            }
        }
        System.arraycopy(due, place, due, place + 1, count - place);
        count++;
        job.nanos = nanos;
        due[place] = job;
    }

    /** At once if the time has come, so that the job can still add to the piece under way. */
    void when(double nanos, Job job) {
        if (nanos <= now) {
            job.run();
        } else {
            at(nanos, job);
        }
    }

    /** In the piece under way if that is on this CPU, and otherwise as a new one. */
    void onCpu(int cpu, double nanos, Job job) {
        if (cpu == running && nanos <= now) {
            processors[cpu].piece.addLast(job);
        } else {
            afreshOnCpu(cpu, nanos, job);
        }
    }

    /** The same, but after everything else in the piece. */
    void lastOnCpu(int cpu, double nanos, Job job) {
        if (cpu == running && nanos <= now) {
            processors[cpu].rest.addLast(job);
        } else {
            afreshOnCpu(cpu, nanos, job);
        }
    }

    void afreshOnCpu(int cpu, double nanos, Job job) {
        job.processor = processors[cpu];
        at(nanos, job);
    }

    private final class Processor extends Job {
        private final int cpu;
        private final ArrayDeque<Job> piece = new ArrayDeque<>();
        private final ArrayDeque<Job> rest = new ArrayDeque<>();
        private final ArrayDeque<Job> waiting = new ArrayDeque<>();
        private boolean idle = true;

        Processor(int cpu) {
            this.cpu = cpu;
        }

        void take(Job job) {
            if (idle) {
                work(job);
            } else {
                waiting.addLast(job);
            }
        }

        @Override
        void run() {
            work((!piece.isEmpty() ? piece : !rest.isEmpty() ? rest : waiting).pollFirst());
        }

        private void work(@Nullable Job job) {
            idle = job == null;
            if (job != null) {
                running = cpu;
                job.run();
                running = Resources.NONE;
                at(now, this);
            }
        }
    }
}
