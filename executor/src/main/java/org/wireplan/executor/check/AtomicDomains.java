package org.wireplan.executor.check;

import java.util.HashMap;
import java.util.Map;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Window;

/** Finds a NIC's atomics and a CPU's that are under way on the same window at once. */
public final class AtomicDomains {
    private record Place(int rank, String name) {}

    private final Findings findings;
    private final Map<Place, Costs> first = new HashMap<>();

    public AtomicDomains(Findings findings) {
        this.findings = findings;
    }

    /** The fault, as part of a sentence. */
    public static String meeting(Costs one, Costs other, String where) {
        Costs byNic = one.atomicDomain == AtomicDomain.NIC ? one : other;
        Costs byCpu = one.atomicDomain == AtomicDomain.NIC ? other : one;
        return "two atomicity domains meet on " + where + ": the NIC applies " + byNic.protocol + " and a CPU "
                + byCpu.protocol + ", so updates can be lost unless nic.atomics.coherent is true";
    }

    /** An operation starts on a rank's window, any of whose words it may touch. */
    public void start(Costs operation, int target) {
        if (operation.atomicDomain == null) {
            return;
        }
        Window window = operation.op.elements().window();
        Costs earlier = first.computeIfAbsent(new Place(target, window.name()), unused -> operation);
        if (earlier.atomicDomain != operation.atomicDomain) {
            findings.report(
                    "Not atomic: " + meeting(earlier, operation, window.describe() + " of rank " + target) + ".");
        }
    }
}
