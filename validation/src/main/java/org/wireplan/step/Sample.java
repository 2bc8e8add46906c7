package org.wireplan.step;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.StepPlan;
import org.wireplan.words.Counted;

/** Cuts a phase of very many operations down to a part that runs in about a second. */
final class Sample {
    /** Work is counted in small operations, and so many bytes take the executor as long as one of those. */
    private static final double BYTES_PER_OPERATION = 4096;

    private static final double WHOLE_WORK = 2e7;
    private static final double SAMPLED_WORK = 2e6;
    private static final double MOST_WORK = 1e9;

    /** With this many along each route, the first and the last are too few to matter. */
    private static final long LEAST_COUNT = 4096;

    private Sample() {}

    /**
     * How many operations each one that is run stands for: 1 unless the phase is long.
     *
     * @throws InputException if it is too long to run whole, and no part of it is like the whole
     */
    static double factor(StepPlan.PhasePlan phase) {
        List<PlannedTraffic> entries =
                phase.shares().stream().map(StepPlan.Share::carried).toList();
        double work = entries.stream().mapToDouble(Sample::work).sum();
        double most = entries.stream()
                .mapToDouble(each -> isSteady(each.op()) ? (double) each.count() / LEAST_COUNT : 1)
                .min()
                .orElse(1);
        double factor = work <= WHOLE_WORK ? 1 : Math.max(1, Math.min(most, work / SAMPLED_WORK));
        if (work / factor > MOST_WORK) {
            PlannedTraffic longest = Collections.max(entries, Comparator.comparingDouble(Sample::work));
            throw new InputException(phase.phase().name() + " is too long to run, with a count of " + longest.count()
                    + " for its " + longest.op().kind() + " along "
                    + Counted.of(longest.routes().size(), "pair")
                    + " of ranks. Use plan, or give the phase a smaller count and a repeat.");
        }
        return factor;
    }

    private static double work(PlannedTraffic entry) {
        double ranks = entry.op().kind().isAmongAll()
                ? entry.op().conditions().ranks()
                : entry.routes().size();
        return ranks * (double) entry.count() * (1 + (double) entry.op().sizeBytes() / BYTES_PER_OPERATION);
    }

    /** What happens only once in a phase would be multiplied with the rest. */
    private static boolean isSteady(Operation op) {
        TargetState target = op.conditions().target();
        return target.busyNanos() == 0
                && target.lateReceiveNanos().orElse(0) == 0
                && op.origin().pinning() != RegistrationState.UNREGISTERED
                && op.target().pinning() != RegistrationState.UNREGISTERED;
    }
}
