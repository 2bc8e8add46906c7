package org.wireplan.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Ratio;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Schedule;

/** What a change of knobs does to every operation, for latency and for throughput, by a profile and the library's rules. */
public final class SideEffects {
    private static final long LARGEST_BYTES = 4 << 20;

    private record Series(OperationKind op, Goal goal, String variant) {}

    private final LibraryPolicy start;

    private final FitCoverage coverage;
    private final Prices prices;
    private final Map<Series, List<Operation>> series = new LinkedHashMap<>();
    private final Map<Operation, Optional<Schedule>> before = new HashMap<>();

    /** Against {@code start}, on the way to these peers, whose CPUs are in this state. */
    public SideEffects(LibraryPolicy start, HardwareProfile machine, Collection<Peer> peers, TargetState target) {
        this.start = start;

        this.coverage = new FitCoverage(machine.transferFit(), start.library());
        this.prices = new Prices(machine);
        for (Peer peer : new TreeSet<>(peers)) {
            for (Goal goal : List.of(Goal.LATENCY, Goal.THROUGHPUT)) {
                StandardMix.of(
                                StandardMix.KINDS.stream()
                                        .map(kind -> Operation.of(kind, Long.BYTES)
                                                .withGoal(goal)
                                                .withPeer(peer)
                                                .withTargetState(target))
                                        .toList(),
                                machine)
                        .stream()
                        .map(Demand::op)
                        .filter(op -> op.sizeBytes() <= LARGEST_BYTES)
                        .forEach(op -> series.computeIfAbsent(
                                        new Series(op.kind(), goal, variant(op, peers.size() > 1)),
                                        key -> new ArrayList<>())
                                .add(op));
            }
        }
    }

    /** One for each operation and goal in which the library then does anything differently. */
    public List<Effect> of(LibraryPolicy changed) {
        Map<Goal, LibraryPolicy> old = new EnumMap<>(Goal.class);
        Map<Goal, LibraryPolicy> tuned = new EnumMap<>(Goal.class);
        List<Effect> effects = new ArrayList<>();
        series.forEach((key, ops) -> {
            LibraryPolicy one = old.computeIfAbsent(key.goal, start::calledFor);
            LibraryPolicy other = tuned.computeIfAbsent(key.goal, changed::calledFor);
            List<Effect.Size> moved =
                    ops.stream().flatMap(op -> moved(op, one, other).stream()).toList();
            if (!moved.isEmpty()) {
                int carried = (int) ops.stream()
                        .filter(op -> before.getOrDefault(op, Optional.empty()).isPresent())
                        .count();
                effects.add(Effect.of(key.op, key.goal, key.variant, Basis.MODEL, moved, carried));
            }
        });
        return effects;
    }

    private Optional<Effect.Size> moved(Operation asked, LibraryPolicy old, LibraryPolicy tuned) {
        Operation first = old.prepare(asked);
        Operation second = tuned.prepare(asked);
        Optional<Schedule> one = before.computeIfAbsent(asked, op -> prices.choice(old, first));
        Optional<Schedule> other = one.isEmpty() ? one : prices.choice(tuned, second);
        if (one.isEmpty() || (one.equals(other) && first.equals(second))) {
            return Optional.empty();
        }
        long bytes = Stream.of(asked.origin(), asked.target())
                .mapToLong(end -> end.layout().blockBytes().orElse(Long.MAX_VALUE))
                .reduce(asked.sizeBytes(), Math::min);
        // An operation that then fails has lost without bound.
        return Optional.of(new Effect.Size(
                bytes,
                other.map(schedule -> coverage.bounded(
                                prices.nanos(first, one.get()) / prices.nanos(second, schedule),
                                asked,
                                one.get().protocol(),
                                schedule.protocol()))
                        .orElse(Ratio.exactly(1e-9))));
    }

    private static String variant(Operation op, boolean withPeer) {
        boolean strided = !op.origin().layout().equals(Layout.contiguous())
                || !op.target().layout().equals(Layout.contiguous());
        return ((withPeer && op.peer() == Peer.NODE ? "on-node " : "")
                        + (op.touchesGpu() ? "GPU" : strided ? "strided" : ""))
                .strip();
    }
}
