package org.wireplan.cost.ranks;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;

/** The ranks and nodes of one simulation, each made when it is first used. */
final class Machine {
    /** Something that does one job at a time, in the order of asking. */
    static final class Server {
        double freeNanos;

        /** Returns the job's start. */
        double take(double readyNanos, double nanos) {
            double start = Math.max(readyNanos, freeNanos);
            freeNanos = start + nanos;
            return start;
        }
    }

    static final class Rail {
        final Server nic = new Server();
        final Server wire = new Server();
        final Inflow incoming = new Inflow();

        /** When its latest descriptor is ready for the wire, and when its latest train is past the last hop. */
        double fetchedNanos;

        double forwardedNanos;

        /** When its latest incoming train is whole. Not even an empty one overtakes that. */
        double receivedNanos;

        int fetching;
    }

    /** A node's NICs, or a rank's way through shared memory. */
    static final class Adapter {
        final Rail[] rails;
        final Server bus = new Server();
        final Server atomicUnit = new Server();
        final Inflow incomingBus = new Inflow();

        Adapter(int railCount) {
            rails = new Rail[railCount];
            Arrays.setAll(rails, rail -> new Rail());
        }
    }

    /** {@code lock} is that of its transmit context, if it shares one. */
    record Rank(
            Processor cpu,
            Server copyEngine,
            Adapter nic,
            Adapter memory,
            @Nullable Server lock) {}

    final Timeline timeline = new Timeline();
    final HardwareProfile profile;
    private final int rankCount;
    private final int ranksPerNode;
    private final Map<Integer, Rank> ranks = new HashMap<>();
    private final Map<Integer, Adapter> nics = new HashMap<>();
    private final Map<Integer, Server> locks = new HashMap<>();

    Machine(HardwareProfile profile, int rankCount, int ranksPerNode) {
        this.profile = profile;
        this.rankCount = rankCount;
        this.ranksPerNode = ranksPerNode;
    }

    Rank rank(int number) {
        return ranks.computeIfAbsent(number, this::newRank);
    }

    Collection<Rank> ranksInUse() {
        return ranks.values();
    }

    double busiestCpuNanos() {
        return ranks.values().stream()
                .mapToDouble(rank -> rank.cpu().busyNanos())
                .max()
                .orElse(0);
    }

    private Rank newRank(int number) {
        Adapter nic = nics.computeIfAbsent(
                number / ranksPerNode, node -> new Adapter(profile.link().rails()));
        return new Rank(
                new Processor(timeline, profile.nic().queueDepth()), new Server(), nic, new Adapter(1), lock(number));
    }

    private @Nullable Server lock(int rank) {
        Nic.Contexts contexts = profile.nic().contexts();
        if (contexts == null) {
            return null;
        }
        int firstOfNode = rank - rank % ranksPerNode;
        int firstUser = firstOfNode + rank % ranksPerNode % contexts.count();
        boolean shared = (long) firstUser + contexts.count() < Math.min(rankCount, (long) firstOfNode + ranksPerNode);
        return shared ? locks.computeIfAbsent(firstUser, first -> new Server()) : null;
    }
}
