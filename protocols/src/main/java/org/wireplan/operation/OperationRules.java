package org.wireplan.operation;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Sizes;

/** What makes a request impossible on every machine. */
final class OperationRules {
    private static final int MAX_RANKS = 1 << 24;

    private static final int MAX_ON_A_NODE = 1024;

    private final Operation op;
    private final List<String> problems = new ArrayList<>();

    private OperationRules(Operation op) {
        this.op = op;
    }

    static void check(Operation op) {
        OperationRules rules = new OperationRules(op);
        rules.size();
        if (rules.problems.isEmpty()) {
            rules.layout(Role.ORIGIN);
            rules.layout(Role.TARGET);
        }
        if (op.kind().reduces()) {
            rules.elements();
        }
        rules.conditions();
        if (op.kind().isCollective()) {
            rules.collective();
        }
        if (op.conditions().root() != 0 && !op.kind().hasRoot()) {
            rules.problems.add("Only a bcast, reduce, gather or scatter has a root; " + op.kind() + " has none.");
        }
        if (op.batch() != 1) {
            rules.batch();
        }
        if (!rules.problems.isEmpty()) {
            throw new InputException(rules.problems);
        }
    }

    private void size() {
        if (op.sizeBytes() < 0 || op.sizeBytes() > Operation.MAX_BYTES) {
            problems.add("The size, " + Sizes.format(op.sizeBytes()) + ", must be between 0 B and 1 TiB.");
        }
        if (op.kind() == OperationKind.BARRIER && op.sizeBytes() != 0) {
            problems.add("A barrier has no size.");
        }
    }

    private void layout(Role role) {
        Layout layout = op.end(role).layout();
        if (layout.equals(Layout.contiguous())) {
            return;
        }
        if (op.kind() == OperationKind.BARRIER || (op.kind() == OperationKind.MEMSET && role == Role.ORIGIN)) {
            problems.add("A " + op.kind() + " has no buffer at the " + role + ", so it takes no layout there.");
            return;
        }
        long held = layout.fixedSizeBytes().orElse(op.sizeBytes());
        if (held != op.sizeBytes()) {
            problems.add("The " + role + " layout holds " + Sizes.format(held) + ", but the size is "
                    + Sizes.format(op.sizeBytes()) + ".");
            return;
        }
        if (role == op.destination()) {
            layout.overlap()
                    .ifPresent(where -> problems.add(
                            "The " + role + " blocks overlap, so the result would depend on timing: " + where + "."));
        }
        if ((double) layout.blockAt(Math.max(0, held - 1)) * (double) layout.strideBytes() > 0x1p62) {
            problems.add("The " + role + " layout spreads " + Sizes.format(held) + " over more than 2^62 B.");
        }
        if (splitsAnElement(layout)) {
            problems.add("The " + role + " layout has a block that is no multiple of " + describeDatatype() + ".");
        }
    }

    private boolean splitsAnElement(Layout layout) {
        if (op.unitBytes() == 1) {
            return false;
        }
        long blocks = layout.blockBytes().isPresent() ? 2 : Long.MAX_VALUE;
        for (long i = 1; i < blocks && layout.blockStart(i) != Long.MAX_VALUE; i++) {
            if (layout.blockStart(i) % op.unitBytes() != 0) {
                return true;
            }
        }
        return false;
    }

    private void elements() {
        Datatype type = op.elements().datatype();
        AtomicOp atomicOp = op.elements().op();
        if (op.kind().isSingleElement() && op.sizeBytes() != type.bytes()) {
            problems.add(op.kind() + " works on one element, " + describeDatatype() + ", not on "
                    + Sizes.format(op.sizeBytes()) + ". Choose another datatype, or use accumulate.");
        } else if (op.sizeBytes() % type.bytes() != 0) {
            problems.add(
                    "The size, " + Sizes.format(op.sizeBytes()) + ", is no multiple of " + describeDatatype() + ".");
        }
        if (atomicOp.needsIntegers() && type.isFloatingPoint()) {
            problems.add(
                    atomicOp + " is a bitwise or logical operation, so it needs an integer type, not " + type + ".");
        }
        if (op.kind() == OperationKind.CSWAP && atomicOp != AtomicOp.CSWAP) {
            problems.add("cswap compares and swaps; it cannot do " + atomicOp + ". Use fetch-atomic.");
        }
        if (op.kind() != OperationKind.CSWAP
                && op.kind() != OperationKind.GET_ACCUMULATE
                && atomicOp == AtomicOp.CSWAP) {
            problems.add(op.kind() + " has no compare value. Use the operation cswap.");
        }
        if (atomicOp == AtomicOp.NO_OP && !op.kind().fetches()) {
            problems.add("no-op only reads, so it needs fetch-atomic or get-accumulate, not " + op.kind() + ".");
        }
    }

    private void conditions() {
        Conditions conditions = op.conditions();
        TargetState target = conditions.target();
        if (conditions.uses() < 1) {
            problems.add("The reuse count must be at least 1, not " + conditions.uses() + ".");
        }
        if (conditions.ranks() < 1 || conditions.ranks() > MAX_RANKS || conditions.ranksPerNode() < 1) {
            problems.add("The number of ranks, and of ranks per node, must be between 1 and " + MAX_RANKS + ".");
        }
        if (!(target.busyNanos() >= 0 && target.lateReceiveNanos().orElse(0) >= 0)) {
            problems.add("The target's times cannot be negative.");
        }
        if (target.lateReceiveNanos().isPresent() && op.kind() != OperationKind.SEND) {
            problems.add("Only a send has a receive that can be late; " + op.kind() + " has none.");
        }
        if (op.peer() == Peer.SELF && (target.busyNanos() > 0 || conditions.ranks() > 1)) {
            problems.add("With the peer self there is one rank only, so no busy target and no further ranks.");
        }
    }

    private void collective() {
        Conditions conditions = op.conditions();
        if (op.sizeBytes() % op.unitBytes() != 0) {
            problems.add(
                    "The size, " + Sizes.format(op.sizeBytes()) + ", is no multiple of " + describeDatatype() + ".");
        }
        if (op.kind().movesBlocks() && (double) op.sizeBytes() * conditions.ranks() > (double) Operation.MAX_BYTES) {
            problems.add("The blocks of all " + conditions.ranks() + " ranks together must be at most 1 TiB.");
        }
        if (conditions.root() < 0 || conditions.root() >= conditions.ranks()) {
            problems.add(
                    "The root, " + conditions.root() + ", must be a rank from 0 to " + (conditions.ranks() - 1) + ".");
        }
        if (!op.origin().equals(End.PLAIN.with(op.origin().memory()))
                || !op.target().equals(op.origin())) {
            problems.add("The buffers of a collective are contiguous, registered, and all in one kind of memory.");
        }
        if (Math.min(conditions.ranks(), conditions.ranksPerNode()) > MAX_ON_A_NODE) {
            problems.add("A collective has at most " + MAX_ON_A_NODE + " ranks on a node.");
        }
        if (op.goal() != Goal.LATENCY) {
            problems.add("A collective is timed until its last rank is done, so its goal is latency, not " + op.goal()
                    + ".");
        }
        if (!conditions.target().equals(TargetState.READY) || op.peer() == Peer.SELF) {
            problems.add("A collective has no target: its ranks all enter at once, and poll.");
        }
    }

    private void batch() {
        if (op.batch() < 1 || op.batch() > Operation.MAX_BATCH) {
            problems.add("A batch holds 1 to " + Operation.MAX_BATCH + " operations, not " + op.batch() + ".");
        }
        if (!op.kind().canBeBatched()) {
            problems.add("A batch is of puts, gets or atomics, not of " + op.kind() + ".");
        } else if (op.sizeBytes() < 1 || op.sizeBytes() > Operation.MAX_BATCH) {
            problems.add("Each operation of a batch holds 1 B to " + Sizes.format(Operation.MAX_BATCH) + ", not "
                    + Sizes.format(op.sizeBytes()) + ".");
        }
        if (!op.origin().layout().equals(Layout.contiguous())
                || !op.target().layout().equals(Layout.contiguous())) {
            problems.add("Each operation of a batch is one block at an address of its own, so it takes no layout.");
        }
    }

    private String describeDatatype() {
        return op.elements().datatype() + " (" + op.elements().datatype().bytes() + " B)";
    }
}
