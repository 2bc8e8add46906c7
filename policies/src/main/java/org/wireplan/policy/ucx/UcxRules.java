package org.wireplan.policy.ucx;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Pinning;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.Knobs;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Question;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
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

    private final Knobs knobs;
    private final Map<Key, Selection> tables = new ConcurrentHashMap<>();

    public UcxRules(Knobs knobs) {
        this.knobs = knobs;
    }

    @Override
    public Pick pick(Question question) {
        Operation op = question.op();
        Call.Api api = api(question);
        if (op.kind() != OperationKind.SEND && question.atMost(0)) {
            return Local.nothing(question);
        }
        // ucp_put and ucp_get take one remote address, so a strided target needs a call for each piece.
        boolean looped = (api == Call.Api.PUT || api == Call.Api.GET) && !question.contiguous(TARGET);
        long size = looped ? Math.min(question.density(ORIGIN), question.density(TARGET)) : op.sizeBytes();
        Selection table = table(question, call(question, api, looped));
        Optional<Selection.Range> found = table.at(size);
        if (!looped) {
            question.holdsNoFurtherThan(found.map(Selection.Range::to).orElseGet(() -> table.nextAfter(size) - 1));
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
            Pick copy = Local.copy(question);
            return new Pick(range.winner().protocol().toString(), copy.family(), copy.flow(), rule);
        }
        Bid bid = range.winner();
        return op.kind() == OperationKind.SEND
                ? new SendFlows(question, bid, knobs).pick(rule)
                : new OneSidedFlows(question, bid, looped).pick(rule);
    }

    @Override
    public List<String> notes() {
        return Stream.of(UcxKnobs.TLS.name(), UcxKnobs.DEVICES.name())
                .filter(name -> !knobs.given().getOrDefault(name, "all").equals("all"))
                .map(
                        name -> name
                                + " picks among the lanes that an import puts in a profile's ucx section. Without one, as in the built-in profiles, it has no effect.")
                .toList();
    }

    private Selection table(Question question, Call call) {
        Operation op = question.op();
        Nic.Atomics atomics = question.machine().nic().atomics();
        boolean nativeAtomic = op.kind().reduces()
                && atomics != null
                && atomics.supports(op.elements().datatype(), op.elements().op());
        return tables.computeIfAbsent(
                new Key(question.profile(), op.peer(), nativeAtomic, call),
                key -> new Selection(Endpoints.to(key.peer, key.profile, key.nativeAtomic, knobs), call));
    }

    private Call call(Question question, Call.Api api, boolean looped) {
        Operation op = question.op();
        String flags = knobs.get(UcxKnobs.OP_FLAGS);
        boolean auto = flags.equals("auto");
        boolean hasKey = op.kind() == OperationKind.SEND || op.target().pinning() == Pinning.REGISTERED;
        boolean gpuResult = op.kind().fetches() && op.resultMemory() == Memory.GPU;
        return new Call(
                api,
                new Call.End(
                        looped || question.contiguous(ORIGIN),
                        question.inGpu(ORIGIN) || gpuResult,
                        question.reachable(ORIGIN)),
                new Call.End(
                        looped || question.contiguous(TARGET),
                        question.inGpu(TARGET),
                        hasKey && question.reachable(Role.TARGET)),
                auto ? op.goal() == Goal.LOCAL : flags.equals("fast"),
                auto ? op.goal() == Goal.THROUGHPUT : flags.equals("multi"),
                op.peer() != Peer.REMOTE || Endpoints.areAllWithinNode(question.profile()));
    }

    private Call.Api api(Question question) {
        OperationKind kind = question.op().kind();
        return switch (kind) {
            case PUT -> Call.Api.PUT;
            case GET -> Call.Api.GET;
            case SEND -> knobs.get(UcxKnobs.SEND_API).equals("tag") ? Call.Api.TAG_SEND : Call.Api.AM_SEND;
            case MEMSET, BARRIER -> throw new Refusal("UCX has no " + kind);
            case ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE -> {
                checkAtomic(question);
                yield kind.fetches() ? Call.Api.ATOMIC_FETCH : Call.Api.ATOMIC_POST;
            }
        };
    }

    private void checkAtomic(Question question) {
        Operation op = question.op();
        if (op.elements().datatype().isFloatingPoint() || !List.of(4, 8).contains(op.unitBytes())) {
            throw new Refusal("UCX's atomics take integers of 4 or 8 bytes, not "
                    + op.elements().datatype());
        }
        if (!ATOMICS.contains(op.elements().op())) {
            throw new Refusal("UCX's atomics are add, and, or, xor, swap and cswap, not "
                    + op.elements().op());
        }
        if (!question.atMost(op.unitBytes())) {
            throw new Refusal("a UCX atomic takes one element, and " + question.size() + " holds more");
        }
        if (!knobs.get(UcxKnobs.ALIGNED)) {
            throw new Refusal("a UCX atomic needs a naturally aligned address");
        }
    }
}
