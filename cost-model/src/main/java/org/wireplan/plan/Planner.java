package org.wireplan.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Variant;
import org.wireplan.cost.CostModel;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Peer;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Offer;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;
import org.wireplan.units.Sizes;
import org.wireplan.words.Nearest;

/**
 * Lists, prices and ranks the protocols for an operation on one machine. It is immutable, so threads may share it.
 *
 * <pre>{@code Plan plan = Planner.on(Profiles.load("ib-edr").profile()).plan(Operation.of(OperationKind.PUT, 65536));}</pre>
 */
public final class Planner {
    private final HardwareProfile machine;
    private final Catalogue catalogue;
    private final @Nullable Policy policy;
    private final @Nullable String forced;
    private final long fragmentBytes;
    private final Forcing forcing;

    private Planner(
            HardwareProfile machine,
            Catalogue catalogue,
            @Nullable Policy policy,
            @Nullable String forced,
            long fragmentBytes,
            Forcing forcing) {
        this.forcing = forcing;
        this.machine = machine;
        this.catalogue = catalogue;
        this.policy = policy;
        this.forced = forced;
        this.fragmentBytes = fragmentBytes;
    }

    public static Planner on(HardwareProfile machine) {
        return new Planner(machine, Catalogue.standard(), null, null, 0, Forcing.NONE);
    }

    /** The same planner for another machine. */
    public Planner with(HardwareProfile other) {
        return new Planner(other, catalogue, policy, forced, fragmentBytes, forcing);
    }

    public Planner with(Catalogue other) {
        return new Planner(machine, other, policy, forced, fragmentBytes, forcing);
    }

    /** Chooses as this library would. The profile's pins do not bind a library. */
    public Planner with(Policy library) {
        return new Planner(machine, catalogue, library, forced, fragmentBytes, forcing);
    }

    /** Chooses this protocol, or the fastest of this family, whatever pins or a policy say. */
    public Planner forcing(String protocolOrFamily) {
        String name = protocolOrFamily.strip().toLowerCase(Locale.ROOT);
        List<String> known = new ArrayList<>(List.of(catalogue.byHand().id()));
        for (Protocol protocol : catalogue.protocols()) {
            known.addAll(List.of(protocol.id(), protocol.family().toString()));
        }
        if (!known.contains(name)) {
            throw new InputException(
                    "\"" + protocolOrFamily + "\" is not a protocol or a family." + Nearest.hint(name, known));
        }
        return new Planner(machine, catalogue, policy, name, fragmentBytes, forcing);
    }

    /** Uses this fragment size wherever there would be a choice. */
    public Planner withFragment(long bytes) {
        if (bytes < 1) {
            throw new InputException("A fragment must hold at least 1 B.");
        }
        return new Planner(machine, catalogue, policy, forced, bytes, forcing);
    }

    /** Chooses this algorithm for a collective, under the policy's name for it or else Open MPI's. */
    public Planner withAlgorithm(String name) {
        return new Planner(
                machine,
                catalogue,
                policy,
                forced,
                fragmentBytes,
                new Forcing(Optional.of(name), forcing.segmentBytes()));
    }

    /** Uses this segment size in every collective algorithm that has one; 0 for no segments. A library's choice keeps its own. */
    public Planner withSegment(long bytes) {
        if (bytes < 0) {
            throw new InputException("A segment cannot hold " + bytes + " B.");
        }
        return new Planner(
                machine,
                catalogue,
                policy,
                forced,
                fragmentBytes,
                new Forcing(forcing.algorithm(), OptionalLong.of(bytes)));
    }

    public Planner withoutPins() {
        return with(machine.withoutThresholds());
    }

    public HardwareProfile machine() {
        return machine;
    }

    public Optional<Policy> policy() {
        return Optional.ofNullable(policy);
    }

    /**
     * Plans one operation, as it runs under the policy if there is one. {@link Plan#operation} is the one to execute.
     *
     * @throws InputException if no machine could do it
     */
    public Plan plan(Operation asked) {
        Operation op = prepared(asked);
        check(op);
        if (op.kind().isCollective()) {
            return new CollectivePlanner(this, op, false).ofAll();
        }
        List<Candidate> ranked = new ArrayList<>();
        List<Rejection> rejected = new ArrayList<>();
        for (Protocol protocol : protocols(op)) {
            Offer offer = offer(protocol, op);
            Candidate best = fastest(bounds(protocol, offer, op), op);
            if (best == null) {
                rejected.add(new Rejection(protocol.id(), protocol.family(), offer.reasons()));
            } else {
                Ranking.insert(ranked, best, op.sizeBytes());
            }
        }
        if (forced != null) {
            Optional<Candidate> named = Optional.ofNullable(SiteThresholds.named(forced, ranked));
            return new Plan(op, named, Plan.ChosenBy.USER, ranked, rejected, List.of(), Optional.empty());
        }
        return policy == null ? pinned(op, ranked, rejected) : byPolicy(policy, op, ranked, rejected);
    }

    /**
     * For a collective, a quicker {@link #plan}, from smaller simulations. Beside the caller's or the policy's choice, its candidates are those of the
     * wanted algorithms that a rough price puts near the fastest of them.
     */
    public Plan shortList(Operation op, Predicate<Algorithm> wanted) {
        return collective(op).plan(wanted);
    }

    public Plan shortList(Operation op) {
        return shortList(op, algorithm -> true);
    }

    /** A {@link #plan} for one point of many: a collective's algorithms are all there, but priced as a short list's. */
    public Plan sample(Operation op) {
        return op.kind().isCollective() ? collective(op).ofAll() : plan(op);
    }

    /** Prices one variant of a collective, as a short list does. Empty if it cannot be used. */
    public Optional<Candidate> price(Operation op, Variant variant) {
        return collective(op).candidate(variant);
    }

    /** What the profile's measurements say of a collective. */
    public Corrections corrections(Operation op) {
        return new Corrections(machine, policy().map(Policy::name), prepared(op));
    }

    /** The name of a collective's algorithm, where the planner has only these to choose from. */
    String choiceBetween(Operation op, Set<String> names) {
        CollectivePlanner collective = collective(op);
        return collective
                .decision()
                .map(decision -> decision.variant().algorithm().name())
                .or(() -> collective
                        .plan(algorithm -> names.contains(algorithm.name()))
                        .best()
                        .map(Candidate::protocol))
                .orElse(Table.NONE);
    }

    private CollectivePlanner collective(Operation asked) {
        Operation op = prepared(asked);
        check(op);
        return new CollectivePlanner(this, op, true);
    }

    /** The choice of {@link #plan} alone. It is quicker for streams, since it simulates only what could be chosen. */
    public Optional<Candidate> best(Operation op) {
        if (op.kind().isCollective()) {
            return collective(op)
                    .plan(algorithm -> policy == null && forcing.algorithm().isEmpty())
                    .best();
        }
        return policy != null || namesProtocols() ? plan(op).best() : fastestOf(protocols(op.checked()), op);
    }

    /** The fastest of these protocols, which must concern the operation, whatever else would make the choice. */
    public Optional<Candidate> fastestOf(List<Protocol> protocols, Operation asked) {
        Operation op = prepared(asked);
        check(op);
        List<Candidate> bounds = new ArrayList<>();
        protocols.forEach(protocol -> bounds.addAll(bounds(protocol, offer(protocol, op), op)));
        return Optional.ofNullable(fastest(bounds, op));
    }

    /** For buffers that are not registered yet: from how many uses on registering them pays, if it ever does. */
    public Optional<BreakEven> breakEven(Operation op) {
        return BreakEven.find(unbound(), prepared(op));
    }

    /** For data that is not contiguous: whether packing it by hand would beat this planner's choice. */
    public Optional<HandPacking> byHand(Operation asked) {
        Operation op = prepared(asked);
        Protocol byHand = catalogue.byHand();
        if (!byHand.concerns(op.checked())) {
            return Optional.empty();
        }
        Candidate packed = fastest(bounds(byHand, offer(byHand, op), op), op);
        return packed == null ? Optional.empty() : plan(op).best().map(chosen -> new HandPacking(packed, chosen));
    }

    private Plan pinned(Operation op, List<Candidate> ranked, List<Rejection> rejected) {
        List<String> notes = new ArrayList<>();
        for (SiteThreshold pin : SiteThresholds.holding(machine.thresholds(), op)) {
            Candidate named = SiteThresholds.named(pin.use(), ranked);
            if (named != null) {
                notes.add(SiteThresholds.cost(pin, named, ranked.get(0)));
                return new Plan(op, Optional.of(named), Plan.ChosenBy.PIN, ranked, rejected, notes, Optional.empty());
            }
            notes.add(SiteThresholds.skipped(pin, rejected));
        }
        Optional<Candidate> fastest = ranked.isEmpty() ? Optional.empty() : Optional.of(ranked.get(0));
        return new Plan(op, fastest, Plan.ChosenBy.PLANNER, ranked, rejected, notes, Optional.empty());
    }

    private Plan byPolicy(Policy library, Operation op, List<Candidate> ranked, List<Rejection> rejected) {
        Policy.Choice choice = library.choose(op, machine);
        Optional<Candidate> chosen =
                choice.schedule().map(schedule -> priced(schedule, library.name() + "'s choice", op));
        chosen.ifPresent(candidate -> Ranking.insert(ranked, candidate, op.sizeBytes()));
        return new Plan(op, chosen, Plan.ChosenBy.POLICY, ranked, rejected, List.of(), Optional.of(choice.rule()));
    }

    Forcing forcing() {
        return forcing;
    }

    Planner forTransfers() {
        return new Planner(machine, catalogue, null, null, fragmentBytes, Forcing.NONE);
    }

    Operation prepared(Operation op) {
        if (op.kind().isCollective()) {
            int ranks = op.conditions().ranks();
            if (machine.link().fabric() == FabricKind.SHARED_MEMORY && !machine.isOneNode()) {
                // The link is what lies between two cores, so ranks do not share it as they would a NIC.
                return op.withRanks(ranks, 1);
            }
            return op.peer() == Peer.NODE || machine.isOneNode() ? op.withRanks(ranks, ranks) : op;
        }
        boolean isNeighbour = op.peer() == Peer.REMOTE && op.conditions().ranks() == 1 && machine.isOneNode();
        Operation placed = isNeighbour ? op.withPeer(Peer.NODE) : op;
        return policy == null ? placed : policy.prepare(placed);
    }

    Planner withoutPolicy() {
        return new Planner(machine, catalogue, null, forced, fragmentBytes, forcing);
    }

    void check(Operation op) {
        if (fragmentBytes % op.checked().unitBytes() != 0) {
            throw new InputException("The fragment, " + Sizes.format(fragmentBytes) + ", is no multiple of "
                    + op.elements().datatype() + " (" + op.unitBytes() + " B).");
        }
        if (forced != null && op.kind().isCollective()) {
            throw new InputException("A collective has an algorithm, and its messages each their own protocol, so "
                    + forced + " cannot be forced on it.");
        }
        if (forced != null
                && protocols(op).stream()
                        .noneMatch(protocol -> protocol.id().equals(forced)
                                || protocol.family().toString().equals(forced))) {
            throw new InputException(forced + " does not carry this " + op.kind() + ". These do: "
                    + String.join(", ", protocols(op).stream().map(Protocol::id).toList()) + ".");
        }
    }

    List<Protocol> protocols(Operation op) {
        List<Protocol> concerned = new ArrayList<>();
        for (Protocol protocol : catalogue.protocols()) {
            if (protocol.concerns(op)) {
                concerned.add(protocol);
            }
        }
        if (forced != null && catalogue.find(forced).isEmpty()) {
            Protocol byHand = catalogue.byHand();
            if (byHand.id().equals(forced) && byHand.concerns(op)) {
                concerned.add(byHand);
            }
        }
        return concerned;
    }

    Offer offer(Protocol protocol, Operation op) {
        return protocol.offer(op, machine, fragmentBytes);
    }

    Candidate priced(Schedule schedule, String summary, Operation op) {
        return new Candidate(schedule, CostModel.price(op, schedule, machine), summary);
    }

    Candidate bounded(Schedule schedule, String summary, Operation op) {
        return new Candidate(schedule, CostModel.bound(op, schedule, machine), summary);
    }

    /** Whether the caller or a pin may choose a protocol that is far from the fastest. */
    boolean namesProtocols() {
        return forced != null || !machine.thresholds().isEmpty();
    }

    @Nullable
    String forced() {
        return forced;
    }

    /** A planner that is free to take the fastest. */
    Planner unbound() {
        return new Planner(machine.withoutThresholds(), catalogue, null, null, fragmentBytes, forcing);
    }

    /** Refining only adds time, so a leader that needs none has won. */
    private @Nullable Candidate fastest(List<Candidate> bounds, Operation op) {
        Candidate leader = Ranking.leader(bounds, op.sizeBytes());
        while (leader != null && leader.price().isBound()) {
            bounds.set(bounds.indexOf(leader), priced(leader.schedule(), leader.summary(), op));
            leader = Ranking.leader(bounds, op.sizeBytes());
        }
        return leader;
    }

    /** Those of a protocol's schedules that could be its fastest. */
    private List<Candidate> bounds(Protocol protocol, Offer offer, Operation op) {
        List<Schedule> schedules = offer.schedules();
        List<Candidate> bounds = new ArrayList<>(schedules.size());
        double leastNanos = Double.POSITIVE_INFINITY;
        WireFloor floor = null;
        for (int i = 0; i < schedules.size(); i++) {
            Schedule schedule = schedules.get(i);
            // Finding the floor costs half a price, which pays only if it can spare several.
            if (i == 1 && schedules.size() > 2 && WireFloor.holdsFor(schedule, op)) {
                floor = WireFloor.from(schedule, op, machine);
            }
            if (floor == null || !floor.rulesOut(schedule, leastNanos)) {
                Candidate bound = bounded(schedule, protocol.summary(), op);
                bounds.add(bound);
                leastNanos = Math.min(leastNanos, bound.timeNanos());
            }
        }
        return bounds;
    }
}
