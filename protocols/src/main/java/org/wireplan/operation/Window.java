package org.wireplan.operation;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the target's window asks of the atomics on it.
 *
 * @param name atomics on windows of different names never meet; empty for the default one
 * @param ordering null unless the caller has said: see {@link Operation#ordering}
 * @param domain who must apply them; null leaves that to the planner
 */
public record Window(
        String name,
        @Nullable Set<AccessOrder> ordering,
        @Nullable AtomicDomain domain) {
    public static final Window DEFAULT = new Window("", null, null);

    public Window {
        ordering = ordering == null ? null : Set.copyOf(ordering);
    }

    /** Such as {@code the window "counters"}. */
    public String describe() {
        return name.isEmpty() ? "the window" : "the window \"" + name + "\"";
    }
}
