package org.wireplan.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Policy.Choice;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Schedule;

/** Scores one mix of operations under many settings of a library.  */
final class Rater {

    private final HardwareProfile machine;
    private final List<Rating> baseline = new ArrayList<>();
    private final Map<Operation, String> leftOut = new LinkedHashMap<>();
    private final Prices prices;

    Rater(LibraryPolicy policy, HardwareProfile machine, List<Demand> demands) {
        this.machine = machine;
        this.prices = new Prices(machine);
        Planner planner = Planner.on(machine);
        for (Demand demand : demands) {
            LibraryPolicy called = called(policy, demand);
            Operation op = called.prepare(demand.op()).checked();
            Choice choice = called.choose(op, machine);
            if (choice.schedule().isEmpty()) {
                leftOut.put(op, choice.rule());
                continue;
            }
            Schedule schedule = choice.schedule().orElseThrow();
            Optional<Candidate> fastest = planner.plan(op).fastest();
            double nanos = prices.nanos(op, schedule);
            baseline.add(new Rating(
                    demand,
                    schedule.protocol(),
                    choice.rule(),
                    nanos,
                    fastest.map(Candidate::protocol).orElse(schedule.protocol()),
                    fastest.map(Candidate::timeNanos).orElse(nanos)));
        }
    }

    List<Rating> baseline() {
        return Collections.unmodifiableList(baseline);
    }

    /** The operations that the library refuses. */
    Map<Operation, String> leftOut() {
        return Collections.unmodifiableMap(leftOut);
    }

    /** The baseline's operations under other knobs, unless those make one of them fail. */
    Optional<List<Rating>> rate(LibraryPolicy policy) {
        List<Rating> ratings = new ArrayList<>();
        Map<Goal, LibraryPolicy> byGoal = new HashMap<>();
        for (Rating before : baseline) {
            LibraryPolicy called =
                    byGoal.computeIfAbsent(before.demand().op().goal(), goal -> called(policy, before.demand()));
            Operation op = called.prepare(before.demand().op());
            Choice choice = called.choose(op, machine);
            boolean lacksThread =
                    op.conditions().target().progressThread() && machine.host().progressWakeup() == null;
            if (lacksThread || choice.schedule().isEmpty()) {
                return Optional.empty();
            }
            Schedule schedule = choice.schedule().orElseThrow();
            ratings.add(new Rating(
                    before.demand(),
                    schedule.protocol(),
                    choice.rule(),
                    prices.nanos(op, schedule),
                    before.bestProtocol(),
                    before.bestNanos()));
        }
        return Optional.of(List.copyOf(ratings));
    }

    /** A calibrated profile stands for the calls that its benchmarks made. */
    private LibraryPolicy called(LibraryPolicy policy, Demand demand) {
        return machine.transferFit() == null
                ? policy
                : policy.calledFor(demand.op().goal());
    }
}
