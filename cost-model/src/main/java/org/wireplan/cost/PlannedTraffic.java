package org.wireplan.cost;

import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Route;

/** An operation that one schedule carries {@code count} times along each route. */
public record PlannedTraffic(Operation op, Schedule schedule, long count, List<Route> routes) {
    public PlannedTraffic {
        routes = List.copyOf(routes);
    }

    /** The same along other routes. */
    public PlannedTraffic along(List<Route> others) {
        return new PlannedTraffic(op, schedule, count, others);
    }
}
