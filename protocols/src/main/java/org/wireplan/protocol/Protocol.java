package org.wireplan.protocol;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Schedule;

/** An entry of the catalogue. */
public final class Protocol {
    private final String id;
    private final Family family;
    private final String summary;
    private final Set<OperationKind> kinds;
    private final Predicate<Operation> listed;
    private final Recipe recipe;
    private final Rank rank;

    /** @param cuts its usual flow is a pipeline of fragments */
    private record Rank(@Nullable Tier tier, boolean cuts) {
        static final Rank NONE = new Rank(null, false);
    }

    private Protocol(
            String id,
            String summary,
            Set<OperationKind> kinds,
            Predicate<Operation> listed,
            Recipe recipe,
            Rank rank) {
        this.rank = rank;
        this.id = id;
        this.family = Family.parse(id.split("/", 2)[0]);
        this.summary = summary;
        this.kinds = EnumSet.copyOf(kinds);
        this.listed = listed;
        this.recipe = recipe;
    }

    /** {@code id} is {@code family/variant}, and {@code summary} says in a few words what happens. */
    public static Protocol of(String id, String summary, Set<OperationKind> kinds, Recipe recipe) {
        return new Protocol(id, summary, kinds, op -> true, recipe, Rank.NONE);
    }

    /** A flow that a library has chosen, for this operation alone. It needs only its registrations. */
    public static Protocol given(String id, OperationKind kind, Flow flow) {
        return of(id, "", Set.of(kind), new Given(flow));
    }

    private record Given(Flow flow) implements Recipe {
        @Override
        public List<Way> ways(Request request) {
            return Way.only(flow);
        }
    }

    /** The same in a tier, which makes it one that a fit may find in a measured curve. */
    public Protocol in(Tier tier) {
        return new Protocol(id, summary, kinds, listed, recipe, new Rank(tier, false));
    }

    /** As {@link #in}, for one that is a pipeline of fragments. */
    public Protocol cutIn(Tier tier) {
        return new Protocol(id, summary, kinds, listed, recipe, new Rank(tier, true));
    }

    /** The same, but not even listed for an operation that stays in host memory. */
    Protocol onlyForGpus() {
        return new Protocol(id, summary, kinds, Operation::touchesGpu, recipe, rank);
    }

    /** The same, but listed only between host buffers of one node. */
    Protocol onlyWithinNode() {
        return new Protocol(id, summary, kinds, op -> op.peer() == Peer.NODE && !op.touchesGpu(), recipe, rank);
    }

    /** The same, but not even listed unless an end has a layout. */
    Protocol onlyIfScattered() {
        return new Protocol(
                id,
                summary,
                kinds,
                op -> listed.test(op)
                        && (!op.origin().layout().equals(Layout.contiguous())
                                || !op.target().layout().equals(Layout.contiguous())),
                recipe,
                rank);
    }

    /** A sibling whose CPU reaches GPU memory through a mapping. */
    Protocol mapped() {
        return new Protocol(
                id + "-mapped",
                "as " + id + ", through the GPU mapping",
                kinds,
                Operation::touchesGpu,
                new Mapped(recipe),
                rank.tier == Tier.NIC_ATOMIC
                        ? Rank.NONE
                        : rank.tier == Tier.COPIED || rank.tier == Tier.MEDIUM_MESSAGE
                                ? new Rank(Tier.MAPPED, rank.cuts)
                                : rank);
    }

    /** A sibling of a put's protocol that also sets a flag. */
    Protocol signalled() {
        return new Protocol(
                id + "-signal",
                "as " + id + ", and then the flag",
                Set.of(OperationKind.PUT_SIGNAL),
                listed,
                new Signalled(recipe),
                Rank.NONE);
    }

    public String id() {
        return id;
    }

    public Family family() {
        return family;
    }

    public Optional<Tier> tier() {
        return Optional.ofNullable(rank.tier);
    }

    /** Whether it is in a tier as a pipeline of fragments. */
    public boolean cuts() {
        return rank.cuts;
    }

    /** Whether it is a send whose data waits for the receive. */
    public boolean isRendezvous() {
        return recipe instanceof Rendezvous;
    }

    /** Whether it is one of the ways worth trying for a large contiguous GPU buffer: in place, or staged through the host. */
    boolean suitsPackedGpuData() {
        Recipe transfer = recipe instanceof Rendezvous rendezvous ? rendezvous.transfer() : recipe;
        return transfer == LongMessages.STAGED
                || transfer == Local.GPU_TO_GPU
                || (family() == Family.ZCOPY && !(transfer instanceof Eager));
    }

    public String summary() {
        return summary;
    }

    public Set<OperationKind> kinds() {
        return EnumSet.copyOf(kinds);
    }

    /** Whether it is worth listing for this operation, as a candidate or with its reasons. */
    public boolean concerns(Operation op) {
        return kinds.contains(op.kind()) && listed.test(op) && (!aggregates() || op.batch() > 1);
    }

    /** Whether it carries many operations of a batch in one message. */
    public boolean aggregates() {
        return recipe instanceof OneSided sided && sided.transfer() instanceof Aggregated;
    }

    public Offer offer(Operation op, HardwareProfile machine) {
        return offer(op, machine, 0);
    }

    /** A {@code fragmentBytes} other than 0 takes the place of the planner's choice, where it has one. */
    public Offer offer(Operation op, HardwareProfile machine, long fragmentBytes) {
        Request request = new Request(op, machine.towards(op.peer()), fragmentBytes);
        List<Way> ways = ways(request);
        if (ways.isEmpty()) {
            return new Offer(List.of(), request.reasons(), request.holdsUpToBytes());
        }
        Schedule[] schedules = new Schedule[ways.size()];
        for (int i = 0; i < schedules.length; i++) {
            schedules[i] =
                    new Schedule(id, family, ways.get(i).flow(), ways.get(i).fragmentBytes(), false);
        }
        return new Offer(List.of(schedules), List.of(), request.holdsUpToBytes());
    }

    /** The recipe's ways, before anything is registered. */
    List<Way> unregisteredWays(Request request) {
        if (!((recipe instanceof Signalled signalled ? signalled.put() : recipe) instanceof Local)) {
            OperationKind kind = request.op().kind();
            boolean mayBeEmpty = !kind.isOneSided() || kind == OperationKind.PUT_SIGNAL;
            request.appliesIf(request.op().peer() != Peer.SELF, "the target is the origin itself");
            request.appliesIf(mayBeEmpty || !request.fits(0), "there is nothing to move");
        }
        return request.isRefused() ? List.of() : recipe.ways(request);
    }

    private List<Way> ways(Request request) {
        List<Way> ways = unregisteredWays(request);
        if (request.op().batch() > 1 && !aggregates()) {
            ways = Separately.ways(request, ways);
        }
        ways = reachable(request, recipe instanceof Given ? ways : WithinNode.withoutNic(request, ways));
        return Guarantees.areAsked(request.op())
                ? ways.stream()
                        .filter(way -> Guarantees.keptBy(way.flow(), request))
                        .toList()
                : ways;
    }

    /** The ways whose memory the NICs can reach, with the registrations that they need. */
    private static List<Way> reachable(Request request, List<Way> ways) {
        if (Reach.isPlain(request)) {
            return ways;
        }
        List<Way> reachable = new ArrayList<>();
        for (Way way : ways) {
            Flow flow = Reach.ensure(request, way.flow());
            if (flow != null) {
                reachable.add(new Way(flow, way.fragmentBytes()));
            }
        }
        return reachable;
    }

    @Override
    public String toString() {
        return id;
    }
}
