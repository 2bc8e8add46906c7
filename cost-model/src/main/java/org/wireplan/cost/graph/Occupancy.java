package org.wireplan.cost.graph;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.operation.Role;

/**
 * How long a fragment keeps the next one out of each resource, added up as its graph grows. The starter's CPU has two
 * kinds of turn: the piece of work that issues a fragment, and all that it does for the fragment later.
 */
public final class Occupancy {
    private final int issuer;
    private final @Nullable Path[] byResource;
    private Path front = Path.ZERO;
    private int firstReturn = Stage.START;
    private int lastReturn = Stage.START;
    private int firstOnBus = Stage.START;
    private int visitsToOtherCpu;

    Occupancy(Role starter, int resources) {
        issuer = Resources.cpu(starter);
        byResource = new Path[resources];
    }

    void addToFront(Stage stage) {
        front = front.plus(stage);
    }

    void add(int index, Stage stage) {
        int resource = stage.resource();
        Path before = byResource[resource];
        byResource[resource] = before == null ? stage.occupancy() : before.plus(stage.occupancy());
        if (stage.kind() != Stage.Kind.QUEUED) {
            return;
        }
        if (resource == issuer) {
            firstReturn = firstReturn == Stage.START ? index : firstReturn;
            lastReturn = index;
        } else if (Resources.isCpu(resource)) {
            visitsToOtherCpu++;
        } else if (stage.work() == CostKind.BUS && firstOnBus == Stage.START) {
            firstOnBus = index;
        }
    }

    /** The piece of work that issues the fragment. */
    public Path front() {
        return front;
    }

    /** The rest of the starter's work for it. */
    public Path back() {
        return at(issuer);
    }

    public Line cpu(Role role) {
        int cpu = Resources.cpu(role);
        return at(cpu).line().plus((cpu == issuer ? front : Path.ZERO).line());
    }

    /** The first stage at which the starter's CPU comes back to the fragment, if it does. */
    public int firstReturn() {
        return firstReturn;
    }

    public int lastReturn() {
        return lastReturn;
    }

    /** Whether either CPU takes the fragment up twice after it is issued, as when it has to wait for a GPU. */
    public boolean comesBackTwice() {
        return firstReturn != lastReturn || visitsToOtherCpu > 1;
    }

    boolean uses(int resource) {
        return byResource[resource] != null;
    }

    @Nullable
    Path at(int index, Stage stage) {
        if (index == 0) {
            return front;
        }
        // A fragment's rails cross the bus together, so they have one turn there.
        boolean queues = stage.kind() == Stage.Kind.QUEUED && (stage.work() != CostKind.BUS || index == firstOnBus);
        return queues ? byResource[stage.resource()] : null;
    }

    private Path at(int resource) {
        Path turn = byResource[resource];
        return turn == null ? Path.ZERO : turn;
    }
}
