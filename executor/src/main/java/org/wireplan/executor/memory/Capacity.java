package org.wireplan.executor.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.wireplan.input.InputException;
import org.wireplan.units.Sizes;

/** Refuses a run that cannot fit in this JVM. */
public final class Capacity {
    /** Below this the JVM is not asked for its limit, as asking takes longer than most runs. */
    private static final long SMALL_BYTES = 64 << 20;

    private Capacity() {}

    public static void requireOffHeap(double bytes) {
        if (bytes > SMALL_BYTES && bytes > offHeapLimit()) {
            throw tooLittleOffHeap(bytes, offHeapLimit());
        }
    }

    public static void requireHeap(double bytes) {
        long limit = Runtime.getRuntime().maxMemory();
        if (bytes > limit) {
            throw new InputException("This run needs about " + Sizes.approximate(bytes) + " of Java heap, but has "
                    + Sizes.approximate((double) limit) + ". Use fewer ranks, or raise Java's -Xmx.");
        }
    }

    static InputException tooLittleOffHeap(double bytes, long limitBytes) {
        return new InputException(
                "This run needs " + Sizes.approximate(bytes) + " of off-heap memory, but has "
                        + Sizes.approximate((double) limitBytes)
                        + ". Use a smaller size or fewer ranks, or raise Java's -XX:MaxDirectMemorySize, and ulimit -v if that is set.");
    }

    /** Without the option, direct memory has the heap's limit. */
    private static long offHeapLimit() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        long set = vm == null
                ? 0
                : Long.parseLong(vm.getVMOption("MaxDirectMemorySize").getValue());
        return set > 0 ? set : Runtime.getRuntime().maxMemory();
    }
}
