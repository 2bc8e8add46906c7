package org.wireplan.workload;

import java.util.List;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;

/**
 * An operation that is done {@code count} times along each route, without waiting in between. A barrier or a collective is among all
 * the ranks, and its one route means nothing.
 */
public record Entry(String name, Operation op, long count, List<Route> routes) {
    public Entry {
        routes = List.copyOf(routes);
        if (count < 1 || routes.isEmpty()) {
            throw new InputException(name + " needs a count of at least 1, and at least one pair of ranks.");
        }
    }
}
