package org.wireplan.cost.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.operation.Role;

/** Something at one end of an operation that other operations may need too. */
public record Facility(Kind kind, Role role, int rail) {
    public enum Kind {
        CPU("CPU"),
        COPY_ENGINE("copy engine"),
        QUEUE("NIC queue"),
        CONTEXT("transmit context"),
        NIC("NIC"),
        ATOMIC_UNIT("atomic unit"),
        BUS("bus"),
        INCOMING_BUS("incoming bus"),
        SENDING("outgoing wire"),
        RECEIVING("incoming wire");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public boolean belongsToARank() {
            return this == CPU || this == COPY_ENGINE || this == QUEUE;
        }
    }

    /** What a stage occupies. A wire or a bus counts at both of its ends, and a lock also holds the CPU. */
    public static List<Facility> of(Stage stage, int rails) {
        int resource = stage.resource();
        for (Role role : Role.values()) {
            if (resource == Resources.cpu(role)) {
                Facility cpu = new Facility(Kind.CPU, role, 0);
                return stage.work() == CostKind.LOCK ? List.of(cpu, new Facility(Kind.CONTEXT, role, 0)) : List.of(cpu);
            } else if (resource == Resources.copyEngine(role)) {
                return List.of(new Facility(Kind.COPY_ENGINE, role, 0));
            } else if (resource == Resources.atomicUnit(role)) {
                return List.of(new Facility(Kind.ATOMIC_UNIT, role, 0));
            } else if (resource == Resources.bus(role)) {
                return List.of(new Facility(Kind.BUS, role, 0), new Facility(Kind.INCOMING_BUS, role.other(), 0));
            }
            for (int rail = 0; rail < rails; rail++) {
                if (resource == Resources.nic(role, rail)) {
                    return List.of(new Facility(Kind.NIC, role, rail));
                } else if (resource == Resources.wire(role, rail)) {
                    return List.of(
                            new Facility(Kind.SENDING, role, rail), new Facility(Kind.RECEIVING, role.other(), rail));
                }
            }
        }
        return List.of();
    }

    /** A record's own is slow until the optimising compiler has seen it. */
    @Override
    public int hashCode() {
        return (kind.hashCode() * 31 + role.hashCode()) * 31 + rail;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Facility that && kind == that.kind && role == that.role && rail == that.rail;
    }
}
