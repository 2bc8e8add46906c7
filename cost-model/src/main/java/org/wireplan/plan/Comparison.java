package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Bisection;

/** Several machines side by side. A machine is named by its place in the list of planners. */
public record Comparison(List<Row> rows, List<LeadChange> leadChanges) {

    /** One operation, and each machine's choice for it: empty where it has none. */
    public record Row(Operation operation, List<Optional<Candidate>> results) {
        public Row {
            results = List.copyOf(results);
        }

        /** The fastest machine, the first of them in a tie. */
        public OptionalInt leader() {
            int leader = -1;
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < results.size(); i++) {
                double nanos = results.get(i).map(Candidate::timeNanos).orElse(Double.POSITIVE_INFINITY);
                if (nanos < least * (1 - 1e-9)) {
                    leader = i;
                    least = nanos;
                }
            }
            return leader < 0 ? OptionalInt.empty() : OptionalInt.of(leader);
        }

        /** A machine's time over the first machine's. */
        public OptionalDouble ratio(int machine) {
            Optional<Candidate> first = results.get(0);
            Optional<Candidate> other = results.get(machine);
            return first.isEmpty() || other.isEmpty() || first.get().timeNanos() == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(other.get().timeNanos() / first.get().timeNanos());
        }
    }

    /** From {@code sizeBytes} on, the machine {@code to} is the fastest in place of {@code from}. */
    public record LeadChange(OperationKind op, long sizeBytes, int from, int to) {}

    public Comparison {
        rows = List.copyOf(rows);
        leadChanges = List.copyOf(leadChanges);
    }

    /**
     * Compares each operation at each size, or at its own where its datatype or layout fixes that. Changes of the lead
     * are looked for between the least and the largest size.
     */
    public static Comparison of(List<Planner> machines, List<Operation> operations, List<Long> sizes) {
        List<Row> rows = new ArrayList<>();
        List<LeadChange> changes = new ArrayList<>();
        for (Operation op : operations) {
            if (op.fixedSizeBytes().isPresent() || sizes.isEmpty()) {
                rows.add(row(machines, op));
            } else {
                sizes.forEach(size -> rows.add(row(machines, op.withSize(size))));
                changes.addAll(leadChanges(machines, op, Collections.min(sizes), Collections.max(sizes)));
            }
        }
        return new Comparison(rows, changes);
    }

    private static Row row(List<Planner> machines, Operation op) {
        return new Row(op, machines.stream().map(planner -> planner.best(op)).toList());
    }

    private static List<LeadChange> leadChanges(List<Planner> machines, Operation op, long from, long to) {
        int unit = op.unitBytes();
        List<LeadChange> changes = new ArrayList<>();
        long known = Math.min(to, Math.max(from, unit));
        int leader = leader(machines, op, known);
        // A collective takes far longer to price, so only its powers of two are sampled.
        long first = known;
        for (long size : SampledSweep.grid(known, to, unit)) {
            if (op.kind().isCollective() && Long.bitCount(size) > 1 && size != first && size + unit <= to) {
                continue;
            }
            while (leader(machines, op, size) != leader) {
                int before = leader;
                known = unit
                        * (1
                                + Bisection.last(
                                        known / unit, size / unit, n -> leader(machines, op, n * unit) == before));
                leader = leader(machines, op, known);
                if (before >= 0 && leader >= 0) {
                    changes.add(new LeadChange(op.kind(), known, before, leader));
                }
            }
            known = size;
        }
        return changes;
    }

    private static int leader(List<Planner> machines, Operation op, long size) {
        return row(machines, op.withSize(size)).leader().orElse(-1);
    }
}
