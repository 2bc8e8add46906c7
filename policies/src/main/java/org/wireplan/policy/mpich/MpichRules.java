package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.wireplan.knob.Knob;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.MpiCalls;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** MPICH's choices. Put and get go by the size and by each side's density, its mean contiguous block. */
public final class MpichRules implements Rules {
    private static final long PACK_CHUNK_BYTES = 16384;

    private final KnobValues knobs;
    private final Version version;

    public MpichRules(KnobValues knobs) {
        this.knobs = knobs;
        this.version = Version.of(knobs);
    }

    @Override
    public Pick pick(SizeQuery query) {
        OperationKind kind = query.op().kind();
        Provider provider = new Provider(query, knobs, version);
        MpiCalls.check(query.op());
        if (kind == OperationKind.BARRIER) {
            throw new Refusal("MPICH's barriers are not modelled");
        }
        if (kind != OperationKind.SEND && query.atMost(0)) {
            return Local.nothing(query);
        }
        if (query.op().peer() == Peer.SELF) {
            return Local.copy(query);
        }
        if (query.op().peer() == Peer.NODE
                && knobs.get(MpichKnobs.MODE).equals("auto")
                && !knobs.get(MpichKnobs.NO_LOCAL)) {
            if (kind != OperationKind.SEND) {
                throw new Refusal(
                        "within a node MPICH uses its shared-memory module, whose one-sided operations are not modelled; "
                                + MpichKnobs.NO_LOCAL.name() + "=1 takes the netmod");
            }
            return NodeSends.pick(query, knobs, version);
        }
        if (kind == OperationKind.SEND) {
            return new Sends(provider).pick();
        }
        return kind.reduces() ? new Accumulates(provider).pick() : putOrGet(provider);
    }

    @Override
    public Optional<CollectivePolicy> collectives() {
        return Optional.of(new Selection(knobs));
    }

    /** The hint on ordering and the operation's own needs are one promise, so the weaker of them holds. */
    @Override
    public Operation prepare(Operation asked) {
        Set<AccessOrder> kept = Accumulates.ordering(asked, knobs);
        Operation op = kept.containsAll(asked.ordering()) ? asked : asked.withOrdering(kept);
        return knobs.get(MpichKnobs.ASYNC_PROGRESS) && op.kind() != OperationKind.BARRIER
                ? op.withProgress(ProgressMode.THREAD)
                : op;
    }

    @Override
    public List<String> notes(HardwareProfile machine) {
        List<String> notes = new ArrayList<>();
        version.chosenBy()
                .ifPresent(knob ->
                        notes.add("These are the choices of MPICH 4.3, since " + knob.name() + " is gone in 5.0."));
        MpichKnobs.ALL.knobs().stream()
                .filter(knob -> knobs.isChanged(knob) && !version.reads(knob))
                .forEach(knob -> notes.add(knob.name() + " has no effect: no send reads it in MPICH " + version + "."));
        return notes;
    }

    @Override
    public boolean offers(Knob<?> knob, HardwareProfile machine) {
        return version.reads(knob);
    }

    @Override
    public Map<String, String> required() {
        return Map.of(MpichKnobs.NETMOD.name(), "ofi");
    }

    @Override
    public List<String> premises(HardwareProfile machine) {
        return List.of(
                "They are for MPICH " + version + " with the ofi netmod.",
                "Ranks of one node bypass the netmod, unless " + MpichKnobs.NO_LOCAL.name() + "=1.");
    }

    private Pick putOrGet(Provider provider) {
        SizeQuery query = provider.query();
        List<String> obstacles = provider.whyNotNative();
        long least = knobs.get(MpichKnobs.DENSITY);
        String threshold = MpichKnobs.DENSITY.name() + ", " + least;
        if (query.density(TARGET) < least) {
            obstacles.add("target density " + query.density(TARGET) + " B is under " + threshold);
        }
        if (!obstacles.isEmpty()) {
            return new Fallback(provider).pick(String.join("; ", obstacles));
        }
        if (query.bothContiguous()) {
            return contiguous(provider);
        }
        if (query.density(ORIGIN) < least) {
            String rule = "origin density " + query.density(ORIGIN) + " B is under " + threshold;
            return new Pick("pack_" + verb(query), Family.PACK, packed(query), rule);
        }
        Flow flow = Primitives.each(Primitives.pieces(Cut.ANY), transfer(query));
        String rule = "the lesser density, " + Math.min(query.density(ORIGIN), query.density(TARGET)) + " B, reaches "
                + threshold;
        return new Pick("iov_" + verb(query), Family.IOV, flow, rule);
    }

    private static Pick contiguous(Provider provider) {
        SizeQuery query = provider.query();
        Primitives moves = new Primitives(query);
        long limit = provider.nic().injectLimitBytes();
        String why = isPut(query) ? "GPU memory is never injected" : "a get is never injected";
        if (isPut(query)
                && provider.knobs().get(MpichKnobs.REQUEST)
                && !provider.version().injectsRequests()) {
            why = "MPI_Rput is never injected";
        } else if (isPut(query) && !query.inGpu(ORIGIN)) {
            if (query.atMost(limit)) {
                Place descriptor = Place.descriptor(ORIGIN);
                Flow flow = moves.copy(SOURCE, descriptor).then(Primitives.write(descriptor));
                return new Pick(
                        "inject_write",
                        Family.INJECT,
                        flow,
                        query.size() + " is within the provider's inject size, " + limit);
            }
            why = query.size() + " is over the provider's inject size, " + limit;
        }
        return new Pick("rdma_" + verb(query), Family.ZCOPY, transfer(query), "both sides are contiguous, and " + why);
    }

    /** A get unpacks only at the flush, unless the pool of buffers runs out first. */
    private Flow packed(SizeQuery query) {
        Primitives moves = new Primitives(query);
        Cut cut = new Cut(PACK_CHUNK_BYTES, Cut.ANY, 1);
        int pool = knobs.get(MpichKnobs.PACK_BUFFERS).intValue();
        Place buffer = Place.bounce(ORIGIN);
        if (isPut(query)) {
            return new Pipeline(
                    cut,
                    pool == 0 ? Pipeline.OPEN : pool,
                    moves.copy(SOURCE, buffer).then(Primitives.write(buffer)));
        }
        if (pool > 0) {
            return new Pipeline(
                    cut, pool, Step.read(WINDOW, buffer).then(Primitives.received(moves.copy(buffer, SOURCE))));
        }
        Place all = moves.temporary(ORIGIN);
        return Primitives.each(cut, Step.read(WINDOW, all)).then(Primitives.received(moves.copy(all, SOURCE)));
    }

    private static Flow transfer(SizeQuery query) {
        return isPut(query) ? Primitives.write(SOURCE) : Primitives.received(Step.read(WINDOW, SOURCE));
    }

    private static String verb(SizeQuery query) {
        return isPut(query) ? "write" : "read";
    }

    private static boolean isPut(SizeQuery query) {
        return query.op().kind() == OperationKind.PUT;
    }
}
