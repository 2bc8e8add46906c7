package org.wireplan.operation;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.wireplan.input.InputException;
import org.wireplan.profile.Nic;
import org.wireplan.words.Words;

/** An order that one origin's atomics on the same words must keep, as in MPI's {@code accumulate_ordering}. */
public enum AccessOrder {
    /** Read after read. */
    RAR,
    RAW,
    WAR,
    WAW;

    /** MPI's default. */
    public static final Set<AccessOrder> ALL = Set.of(values());

    /** Reads {@code none}, or a list such as {@code raw,waw}. */
    public static Set<AccessOrder> parseList(String text) {
        Set<AccessOrder> orders = EnumSet.noneOf(AccessOrder.class);
        if (text.strip().equalsIgnoreCase("none")) {
            return orders;
        }
        for (String word : text.split(",", -1)) {
            if (word.strip().equalsIgnoreCase("none")) {
                throw new InputException("none cannot go with other orders.");
            }
            orders.add(Words.parse(word, "an order", AccessOrder.class, Map.of()));
        }
        return orders;
    }

    /** The text that {@link #parseList} reads. */
    public static String format(Set<AccessOrder> orders) {
        return orders.isEmpty()
                ? "none"
                : orders.stream().sorted().map(Words::of).collect(Collectors.joining(","));
    }

    /** The largest access for which a NIC keeps it. Profiles set no limit on reads after reads. */
    public long keptUpToBytes(Nic.Ordering ordering) {
        return switch (this) {
            case RAR -> Long.MAX_VALUE;
            case RAW -> ordering.readAfterWriteBytes();
            case WAR -> ordering.writeAfterReadBytes();
            case WAW -> ordering.writeAfterWriteBytes();
        };
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
