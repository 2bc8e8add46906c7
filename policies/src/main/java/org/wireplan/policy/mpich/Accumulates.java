package org.wireplan.policy.mpich;

import static org.wireplan.policy.rule.Primitives.RESULT;
import static org.wireplan.policy.rule.Primitives.SOURCE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.Operation;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.words.Counted;

/** An accumulate is one native atomic if nothing at all stands in the way, and otherwise an active message. */
final class Accumulates {
    private final Provider provider;
    private final SizeQuery query;
    private final Operation op;
    private final KnobValues knobs;
    private final List<String> obstacles = new ArrayList<>();

    Accumulates(Provider provider) {
        this.provider = provider;
        this.query = provider.query();
        this.op = query.op();
        this.knobs = provider.knobs();
    }

    Pick pick() {
        checkNode();
        obstacles.addAll(provider.whyNotNative());
        Nic.Atomics atomics = provider.nic().atomics();
        if (atomics == null || knobs.get(MpichKnobs.ATOMICS) == 0) {
            obstacles.add("native atomics are off (" + MpichKnobs.ATOMICS.name() + ", nic.atomics)");
        }
        if (Stream.of("verbs;ofi_rxm", "tcp;ofi_rxm", "ofi_rxm", "verbs", "tcp")
                .anyMatch(knobs.get(MpichKnobs.PROVIDER)::asksFor)) {
            obstacles.add("MPICH takes no native atomics from rxm or tcp");
        }
        if (atomics != null) {
            checkData(atomics);
            checkSize(atomics);
        }
        if (!obstacles.isEmpty()) {
            return new Fallback(provider).pick(String.join("; ", obstacles));
        }
        Primitives moves = new Primitives(query);
        boolean inline = !op.touchesGpu()
                && query.atMost(Math.max(op.unitBytes(), provider.nic().injectLimitBytes()));
        Flow atomic = moves.atomic(SOURCE, RESULT, inline);
        return new Pick(
                "native_atomic",
                Family.ZCOPY,
                atomic,
                query.size() + " is within the provider's element count and ordering sizes");
    }

    /** The orders that MPICH keeps: those that the hint names, for single elements too, unless the caller needs fewer. */
    static Set<AccessOrder> ordering(Operation op, KnobValues knobs) {
        List<String> hinted = knobs.get(MpichKnobs.ORDERING);
        return Objects.requireNonNullElse(op.elements().window().ordering(), AccessOrder.ALL).stream()
                .filter(order -> hinted.contains("all") || hinted.contains(order.toString()))
                .collect(Collectors.toSet());
    }

    private void checkNode() {
        long ranks =
                Math.max(knobs.get(MpichKnobs.RANKS_PER_NODE), op.conditions().ranksPerNode());
        boolean shared = ranks > 1 || op.peer() == Peer.NODE;
        if (shared && knobs.get(MpichKnobs.MODE).equals("auto") && !knobs.get(MpichKnobs.NO_SHM_ACCUMULATE)) {
            obstacles.add("ranks of the window share a node, and disable_shm_accumulate is false");
        }
    }

    private void checkData(Nic.Atomics atomics) {
        Datatype type = op.elements().datatype();
        if (op.kind().fetches() && op.resultMemory() == Memory.GPU && !provider.hasHmem()) {
            obstacles.add("the result is in GPU memory, which needs " + MpichKnobs.HMEM.name() + "=1");
        }
        if (!query.bothContiguous()) {
            obstacles.add("only contiguous data goes to a native atomic");
        }
        if (!atomics.supports(type, op.elements().op())) {
            obstacles.add("the provider has no " + op.elements().op() + " on " + type);
            return;
        }
        Arrays.stream(AtomicOp.values())
                .filter(other -> mayBeUsed(other, type) && !atomics.supports(type, other))
                .findFirst()
                .ifPresent(other -> obstacles.add("the provider has no " + other + " on " + type
                        + ", which accumulate_ops=same_op_no_op lets the window use"));
    }

    private boolean mayBeUsed(AtomicOp other, Datatype type) {
        List<String> named = knobs.get(MpichKnobs.WHICH_OPS);
        String name = other == AtomicOp.SWAP ? "replace" : other.toString().replace('-', '_');
        boolean legal = !type.isFloatingPoint() || !(other.needsIntegers() || other == AtomicOp.CSWAP);
        return legal
                && knobs.get(MpichKnobs.SAME_OP).equals("same_op_no_op")
                && (named.contains("all") || named.contains(name));
    }

    private void checkSize(Nic.Atomics atomics) {
        ordering(op, knobs).stream()
                .sorted()
                .filter(order ->
                        !query.atMost(order.keptUpToBytes(provider.nic().ordering())))
                .findFirst()
                .ifPresent(order -> limit(
                        order.keptUpToBytes(provider.nic().ordering()),
                        order + " ordering size, kept by accumulate_ordering"));
        long count = Math.min(atomics.maxCount(), Operation.MAX_BYTES);
        limit(count * op.unitBytes(), "limit of " + Counted.of(count, "element"));
        limit(provider.maxMessageBytes(), "largest message");
    }

    private void limit(long bytes, String what) {
        if (!query.atMost(bytes)) {
            obstacles.add(query.size() + " is over " + bytes + " B, the provider's " + what);
        }
    }
}
