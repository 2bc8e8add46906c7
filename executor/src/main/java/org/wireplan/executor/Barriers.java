package org.wireplan.executor;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.load.Team;

/** A cluster's barriers. A fast rank can be in a later one than a slow rank, so several may be open. */
final class Barriers {
    private final Cluster cluster;
    private final Placement placement;
    private final Map<Long, Open> open = new HashMap<>();

    Barriers(Cluster cluster, Placement placement) {
        this.cluster = cluster;
        this.placement = placement;
    }

    Request enter(int rank, long number) {
        return open.computeIfAbsent(number, Open::new).enter(rank);
    }

    private final class Open implements Team.Owner {
        private final long number;
        private final Team barrier;
        private final Map<Integer, Request> waiting = new LinkedHashMap<>();
        private int releasedRanks;
        private @Nullable String problem;

        Open(long number) {
            this.number = number;
            barrier = cluster.routes.newBarrier(this);
        }

        Request enter(int rank) {
            Request request = new Request(cluster.progress, () -> describeWait(rank));
            if (problem != null) {
                request.finish(Request.State.FAILED, problem);
            } else {
                waiting.put(rank, request);
                barrier.enter(rank);
            }
            return request;
        }

        private String describeWait(int rank) {
            int absent = IntStream.range(0, placement.ranks())
                    .filter(other -> !barrier.hasEntered(other))
                    .findFirst()
                    .orElse(rank);
            return "rank " + rank + "'s barrier waits for rank " + absent + " to notify";
        }

        @Override
        public void finished(int rank) {
            if (++releasedRanks == placement.ranks()) {
                open.remove(number);
            }
            Request request = waiting.remove(rank);
            if (request != null) {
                request.complete();
            }
        }

        @Override
        public void broken(String reason) {
            problem = reason;
            List<Request> failed = List.copyOf(waiting.values());
            waiting.clear();
            failed.forEach(request -> request.finish(Request.State.FAILED, reason));
        }
    }
}
