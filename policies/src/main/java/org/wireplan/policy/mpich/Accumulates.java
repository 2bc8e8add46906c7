package org.wireplan.policy.mpich;

import static org.wireplan.policy.rule.Primitives.RESULT;
import static org.wireplan.policy.rule.Primitives.SOURCE;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** An accumulate is one native atomic if nothing at all stands in the way, and otherwise an active message. */
final class Accumulates {
    private final Provider provider;
    private final SizeQuery query;
    private final Operation op;
    private final KnobValues knobs;

    Accumulates(Provider provider) {
        this.provider = provider;
        this.query = provider.query();
        this.op = query.op();
        this.knobs = provider.knobs();
    }

    Pick pick() {
        Optional<String> obstacle =
                sharedNode().or(provider::whyNotNative).or(this::unsupported).or(this::tooLarge);
        if (obstacle.isPresent()) {
            return new Fallback(provider).pick(obstacle.get());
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

    private Optional<String> sharedNode() {
        long ranks =
                Math.max(knobs.get(MpichKnobs.RANKS_PER_NODE), op.conditions().ranksPerNode());
        boolean shared = ranks > 1 || op.peer() == Peer.NODE;
        return shared && knobs.get(MpichKnobs.MODE).equals("auto") && !knobs.get(MpichKnobs.NO_SHM_ACCUMULATE)
                ? Optional.of("ranks of the window share a node, and disable_shm_accumulate is false")
                : Optional.empty();
    }

    private Optional<String> unsupported() {
        Nic.Atomics atomics = provider.nic().atomics();
        Datatype type = op.elements().datatype();
        if (atomics == null || knobs.get(MpichKnobs.ATOMICS) == 0) {
            return Optional.of("native atomics are off (" + MpichKnobs.ATOMICS.name() + ", nic.atomics)");
        }
        if (op.kind().fetches() && op.resultMemory() == Memory.GPU && !provider.hasHmem()) {
            return Optional.of("the result is in GPU memory, which needs " + MpichKnobs.HMEM.name() + "=1");
        }
        if (!query.bothContiguous()) {
            return Optional.of("only contiguous data goes to a native atomic");
        }
        if (!atomics.supports(type, op.elements().op())) {
            return Optional.of("the provider has no " + op.elements().op() + " on " + type);
        }
        return Arrays.stream(AtomicOp.values())
                .filter(other -> mayBeUsed(other, type) && !atomics.supports(type, other))
                .findFirst()
                .map(other -> "the provider has no " + other + " on " + type
                        + ", which accumulate_ops=same_op_no_op lets the window use");
    }

    private boolean mayBeUsed(AtomicOp other, Datatype type) {
        List<String> named = knobs.get(MpichKnobs.WHICH_OPS);
        String name = other == AtomicOp.SWAP ? "replace" : other.toString().replace('-', '_');
        boolean legal = !type.isFloatingPoint() || !(other.needsIntegers() || other == AtomicOp.CSWAP);
        return legal
                && knobs.get(MpichKnobs.SAME_OP).equals("same_op_no_op")
                && (named.contains("all") || named.contains(name));
    }

    private Optional<String> tooLarge() {
        Nic.Atomics atomics = provider.nic().atomics();
        long count = atomics == null ? 0 : Math.min(atomics.maxCount(), Operation.MAX_BYTES);
        Nic.Ordering ordering = provider.nic().ordering();
        List<String> kept = knobs.get(MpichKnobs.ORDERING);
        return List.of(
                        Map.entry("raw", ordering.readAfterWriteBytes()),
                        Map.entry("war", ordering.writeAfterReadBytes()),
                        Map.entry("waw", ordering.writeAfterWriteBytes()))
                .stream()
                .filter(order -> kept.contains("all") || kept.contains(order.getKey()))
                .flatMap(order ->
                        over(order.getValue(), order.getKey() + " ordering size, kept by accumulate_ordering").stream())
                .findFirst()
                .or(() -> over(count * op.unitBytes(), "limit of " + count + " elements"))
                .or(() -> over(provider.maxMessageBytes(), "largest message"));
    }

    private Optional<String> over(long bytes, String what) {
        return query.atMost(bytes)
                ? Optional.empty()
                : Optional.of(query.size() + " is over " + bytes + " B, the provider's " + what);
    }
}
