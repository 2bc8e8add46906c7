package org.wireplan.cost.graph;

import org.wireplan.operation.Role;

/** Numbers the things that do one job at a time. */
public final class Resources {
    public static final int NONE = -1;
    /** The posting of a late receive, which a match waits for. */
    public static final int RECEIVE = 8;

    private static final int FIRST_RAIL = 9;
    private static final int PER_RAIL = 6;

    private Resources() {}

    static int count(int rails) {
        return FIRST_RAIL + PER_RAIL * rails;
    }

    public static int cpu(Role role) {
        return role == Role.ORIGIN ? 0 : 1;
    }

    public static boolean isCpu(int resource) {
        return resource == 0 || resource == 1;
    }

    static int copyEngine(Role role) {
        return 2 + cpu(role);
    }

    static int atomicUnit(Role role) {
        return 4 + cpu(role);
    }

    static int bus(Role sender) {
        return 6 + cpu(sender);
    }

    static int nic(Role role, int rail) {
        return FIRST_RAIL + PER_RAIL * rail + cpu(role);
    }

    static int wire(Role sender, int rail) {
        return nic(sender, rail) + 2;
    }

    static int hops(Role sender, int rail) {
        return nic(sender, rail) + 4;
    }
}
