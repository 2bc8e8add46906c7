package org.wireplan.policy.ucx;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Nic;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** UCX's choices: it builds a table for each kind of call from its own estimates, and looks the size up in it. */
public final class UcxRules implements Rules {
    private static final Set<AtomicOp> ATOMICS =
            EnumSet.of(AtomicOp.SUM, AtomicOp.BAND, AtomicOp.BOR, AtomicOp.BXOR, AtomicOp.SWAP, AtomicOp.CSWAP);

    private record Key(HardwareProfile profile, Peer peer, boolean nativeAtomic, Call call) {}

    private final KnobValues knobs;
    private final Map<Key, Selection> tables = new ConcurrentHashMap<>();

    public UcxRules(KnobValues knobs) {
        this.knobs = knobs;
    }

    @Override
    public Pick pick(SizeQuery query) {
        Operation op = query.op();
        Call.Api api = api(query);
        if (knobs.isChanged(UcxKnobs.PROTOS)) {
            throw new Refusal("UCX_PROTOS takes protocols out of the choice, which is not modelled");
        }
        if (op.kind() != OperationKind.SEND && query.atMost(0)) {
            return Local.nothing(query);
        }
        // ucp_put and ucp_get take one remote address, so a strided target needs a call for each piece.
        boolean looped = (api == Call.Api.PUT || api == Call.Api.GET) && !query.contiguous(TARGET);
        long size = looped ? Math.min(query.density(ORIGIN), query.density(TARGET)) : op.sizeBytes();
        Selection table = table(query, call(query, api, looped));
        Optional<Selection.Range> found = table.at(size);
        if (!looped) {
            query.holdsNoFurtherThan(found.map(Selection.Range::to).orElseGet(() -> table.nextAfter(size) - 1));
        }
        Selection.Range range =
                found.orElseThrow(() -> new Refusal("UCX has no protocol for this " + op.kind() + " on these lanes"));
        String rule = (looped ? "each piece of " + size + " B is a call of its own, and " : "")
                + table.explain(range.winner(), size)
                + (range.winner().protocol().isBetweenGpus()
                        ? "; the lane is "
                                + range.winner().lanes().lanes().get(0).transport()
                        : "");
        if (op.peer() == Peer.SELF) {
            Pick copy = Local.copy(query);
            return new Pick(range.winner().protocol().toString(), copy.family(), copy.flow(), rule);
        }
        Bid bid = range.winner();
        return op.kind() == OperationKind.SEND
                ? new SendFlows(query, bid, knobs).pick(rule)
                : new OneSidedFlows(query, bid, looped).pick(rule);
    }

    /** UCX has no swap without a reply buffer, so the caller must fetch and drop the result. */
    @Override
    public Operation prepare(Operation op) {
        if (!op.kind().reduces() || op.kind().fetches() || op.elements().op() != AtomicOp.SWAP) {
            return op;
        }
        OperationKind fetching =
                op.kind().isSingleElement() ? OperationKind.FETCH_ATOMIC : OperationKind.GET_ACCUMULATE;
        return new Operation(fetching, op.sizeBytes(), op.origin(), op.target(), op.elements(), op.conditions());
    }

    @Override
    public List<String> notes(HardwareProfile machine) {
        return knobs.isChanged(UcxKnobs.DEVICES) && machine.ucxLanes().isEmpty()
                ? List.of(
                        "UCX_NET_DEVICES picks among the lanes that an import puts in a profile's ucx section. This profile has none, so it has no effect.")
                : List.of();
    }

    private Selection table(SizeQuery query, Call call) {
        Operation op = query.op();
        Nic.Atomics atomics = query.machine().nic().atomics();
        boolean nativeAtomic = op.kind().reduces()
                && atomics != null
                && atomics.supports(op.elements().datatype(), op.elements().op());
        return tables.computeIfAbsent(
                new Key(query.profile(), op.peer(), nativeAtomic, call),
                key -> new Selection(Endpoints.to(key.peer, key.profile, key.nativeAtomic, knobs), call));
    }

    private Call call(SizeQuery query, Call.Api api, boolean looped) {
        Operation op = query.op();
        String flags = knobs.get(UcxKnobs.OP_FLAGS);
        boolean auto = flags.equals("auto");
        boolean hasKey = op.kind() == OperationKind.SEND || op.target().pinning() == RegistrationState.REGISTERED;
        boolean gpuResult = op.kind().fetches() && op.resultMemory() == Memory.GPU;
        return new Call(
                api,
                new Call.End(
                        looped || query.contiguous(ORIGIN), query.inGpu(ORIGIN) || gpuResult, query.reachable(ORIGIN)),
                new Call.End(
                        looped || query.contiguous(TARGET),
                        query.inGpu(TARGET),
                        hasKey && query.reachable(Role.TARGET)),
                auto ? op.goal() == Goal.LOCAL : flags.equals("fast"),
                auto ? op.goal() == Goal.THROUGHPUT : flags.equals("multi"),
                op.peer() != Peer.REMOTE || Endpoints.areAllWithinNode(query.profile()));
    }

    private Call.Api api(SizeQuery query) {
        OperationKind kind = query.op().kind();
        return switch (kind) {
            case PUT -> Call.Api.PUT;
            case GET -> Call.Api.GET;
            case SEND -> knobs.get(UcxKnobs.SEND_API).equals("tag") ? Call.Api.TAG_SEND : Call.Api.AM_SEND;
            default -> throw new Refusal("UCX has no " + kind);
            case ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE -> {
                checkAtomic(query);
                yield kind.fetches() ? Call.Api.ATOMIC_FETCH : Call.Api.ATOMIC_POST;
            }
        };
    }

    private void checkAtomic(SizeQuery query) {
        Operation op = query.op();
        if (op.elements().datatype().isFloatingPoint() || !List.of(4, 8).contains(op.unitBytes())) {
            throw new Refusal("UCX's atomics take integers of 4 or 8 bytes, not "
                    + op.elements().datatype());
        }
        if (!ATOMICS.contains(op.elements().op())) {
            throw new Refusal("UCX's atomics are add, and, or, xor, swap and cswap, not "
                    + op.elements().op());
        }
        if (!query.atMost(op.unitBytes())) {
            throw new Refusal("a UCX atomic takes one element, and " + query.size() + " holds more");
        }
        if (!knobs.get(UcxKnobs.ALIGNED)) {
            throw new Refusal("a UCX atomic needs a naturally aligned address");
        }
    }
}
