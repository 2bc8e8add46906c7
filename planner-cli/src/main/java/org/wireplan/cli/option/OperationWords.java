package org.wireplan.cli.option;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.Conditions;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.units.Sizes;

/** Writes an operation as the arguments that give it, leaving out what is the default. */
public final class OperationWords {
    private final List<String> words = new ArrayList<>();

    private OperationWords() {}

    /** {@code OP}, {@code SIZE} and the flags. */
    public static List<String> of(Operation op) {
        List<String> words = new ArrayList<>(List.of(op.kind().toString()));
        if (op.fixedSizeBytes().isEmpty()) {
            words.add(size(op.sizeBytes()));
        }
        words.addAll(flags(op));
        return words;
    }

    public static List<String> flags(Operation op) {
        OperationWords flags = new OperationWords();
        Operation plain = Operation.of(op.kind(), op.sizeBytes());
        flags.addData(op, plain);
        flags.addRegistration(op, plain);
        flags.addConditions(op.conditions(), plain.conditions());
        return flags.words;
    }

    /** An exact size as one word. */
    public static String size(long bytes) {
        return Sizes.format(bytes).replace(" ", "");
    }

    private void addData(Operation op, Operation plain) {
        add("--origin-layout", op.origin().layout(), plain.origin().layout());
        add("--target-layout", op.target().layout(), plain.target().layout());
        add("--origin-memory", op.origin().memory(), plain.origin().memory());
        add("--target-memory", op.target().memory(), plain.target().memory());
        add("--result-memory", op.resultMemory(), op.origin().memory());
        add("--datatype", op.elements().datatype(), plain.elements().datatype());
        add("--atomic-op", op.elements().op(), plain.elements().op());
        add("--ordering", AccessOrder.format(op.ordering()), AccessOrder.format(plain.ordering()));
        add("--atomic-domain", String.valueOf(op.elements().window().domain()), "null");
    }

    private void addRegistration(Operation op, Operation plain) {
        long uses = op.conditions().uses();
        Operation implied = plain.withReuse(uses);
        if (uses > 1 || op.origin().pinning() == implied.origin().pinning()) {
            words.addAll(List.of("--reuse", Long.toString(uses)));
        } else {
            implied = plain;
        }
        add("--origin-buffer", op.origin().pinning(), implied.origin().pinning());
        add("--target-buffer", op.target().pinning(), implied.target().pinning());
    }

    private void addConditions(Conditions conditions, Conditions plain) {
        TargetState target = conditions.target();
        add("--target-busy", time(target.busyNanos()), time(0));
        target.lateReceiveNanos()
                .ifPresent(nanos -> words.add(nanos == 0 ? "--late-receive" : "--late-receive=" + time(nanos)));
        add("--progress", target.progress(), plain.target().progress());
        add("--batch", conditions.batch(), plain.batch());
        add("--peer", conditions.peer(), plain.peer());
        add("--ranks", conditions.ranks(), plain.ranks());
        add("--ranks-per-node", conditions.ranksPerNode(), plain.ranksPerNode());
        add("--root", conditions.root(), plain.root());
        add("--goal", conditions.goal(), plain.goal());
    }

    private void add(String flag, Object value, Object byDefault) {
        if (!value.toString().equals(byDefault.toString())) {
            words.add(flag);
            words.add(value.toString());
        }
    }

    private static String time(double nanos) {
        int places = nanos >= 1e6 ? 6 : nanos >= 1e3 ? 3 : 0;
        String unit = places == 6 ? "ms" : places == 3 ? "us" : "ns";
        return BigDecimal.valueOf(nanos)
                        .movePointLeft(places)
                        .stripTrailingZeros()
                        .toPlainString()
                + unit;
    }
}
