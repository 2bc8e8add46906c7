package org.wireplan.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.wireplan.input.InputException;

/** Reads the {@code from} and {@code to} of an entry. */
final class Routes {
    static final int MOST_RANKS = 1 << 20;
    static final int MOST = 1 << 24;

    private Routes() {}

    /** {@code all}, or ranks and ranges such as {@code 0, 4-7}. */
    static int[] ranks(String text, int ranks) {
        if (text.strip().equalsIgnoreCase("all")) {
            return IntStream.range(0, ranks).toArray();
        }
        IntStream.Builder named = IntStream.builder();
        int count = 0;
        for (String item : text.split(",", -1)) {
            if (!item.matches("\\s*\\d+\\s*(-\\s*\\d+\\s*)?")) {
                throw new InputException("\"" + item.strip() + "\" is not a rank, a range such as 0-3, or all.");
            }
            String[] ends = item.split("-", -1);
            int first = (int) Numbers.whole(ends[0].strip(), 0, ranks - 1L);
            int last = (int) Numbers.whole(ends[ends.length - 1].strip(), first, ranks - 1L);
            count += last - first + 1;
            checkRoom(count);
            IntStream.rangeClosed(first, last).forEach(named);
        }
        return named.build().toArray();
    }

    /** {@code to} is what {@link #ranks} takes, {@code others}, or distances around a ring such as {@code +1, -1}. */
    static List<Route> between(int[] origins, String to, int ranks) {
        String text = to.strip().toLowerCase(Locale.ROOT);
        boolean relative = text.matches("[-+]\\d{1,9}(\\s*,\\s*[-+]\\d{1,9}){0,99}");
        boolean others = text.equals("others");
        int[] targets = relative ? distances(text) : ranks(others ? "all" : text, ranks);
        checkRoom((long) origins.length * targets.length);
        List<Route> routes = new ArrayList<>();
        for (int origin : origins) {
            for (int i = 0; i < targets.length; i++) {
                // Each rank starts with the one after itself, as libraries do, so that no target is everybody's first.
                int target = others ? (origin + i) % ranks : targets[i];
                if (!others || target != origin) {
                    routes.add(new Route(origin, relative ? Math.floorMod(origin + target, ranks) : target));
                }
            }
        }
        return routes;
    }

    static List<Route> bothWays(List<Route> routes) {
        List<Route> both = new ArrayList<>(routes);
        routes.forEach(route -> both.add(new Route(/* origin= */ route.target(), /* target= */ route.origin())));
        return both;
    }

    static void checkRoom(long pairs) {
        if (pairs > MOST) {
            throw new InputException("that makes " + pairs + " pairs of ranks, over the limit of " + MOST + ".");
        }
    }

    private static int[] distances(String text) {
        return List.of(text.split("\\s*,\\s*", -1)).stream()
                .mapToInt(Integer::parseInt)
                .toArray();
    }
}
