package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.validate.Trial;

/** Random operations on random machines: the cases that no sweep would think of. */
class RandomCasesTest {
    private static final int MACHINES = Integer.getInteger("wireplan.machines", 45);

    private static final long FIRST_SEED = Long.getLong("wireplan.seed", 1001);

    private final List<Trial> trials = new ArrayList<>();

    @Test
    void everyCandidateDeliversItsBytesInAboutThePredictedTime() {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + MACHINES; seed++) {
            HardwareProfile machine = RandomMachines.of(seed).profile();
            RandomOperations operations = new RandomOperations(seed, machine);
            for (int i = 0; i < 16; i++) {
                execute(operations.next(), machine, "machine " + seed + ", operation " + i);
            }
        }
        Errors.report(trials);
        Map<Boolean, List<Trial>> byGoal = trials.stream().collect(Collectors.partitioningBy(Errors::isStream));
        List<Trial> alone = byGoal.get(false);
        List<Trial> streams = byGoal.get(true);

        assertThat(alone.size()).isGreaterThan(1000);
        assertThat(Errors.of(alone).median()).isLessThanOrEqualTo(0.01);
        assertThat(Errors.misses(alone)).isZero();
        assertThat(Errors.of(streams).median()).isLessThanOrEqualTo(0.01);
        // A crowded stream can settle into more than one rhythm; docs/accuracy.md gives the tail.
        assertThat(Errors.misses(streams)).isLessThanOrEqualTo(streams.size() / 50);
    }

    private void execute(Operation op, HardwareProfile machine, String name) {
        Planner planner = Planner.on(machine);
        Plan plan = planner.plan(op);
        List<Double> executed = new ArrayList<>();
        for (Candidate candidate : plan.candidates()) {
            executed.add(execute(op, candidate, machine, name));
        }
        planner.byHand(op).ifPresent(packing -> execute(op, packing.byHand(), machine, name));
        if (!executed.isEmpty()) {
            assertThat(executed.get(0)).as(name).isLessThanOrEqualTo(1.05 * Collections.min(executed));
        }
    }

    private double execute(Operation op, Candidate candidate, HardwareProfile machine, String name) {
        Execution execution = Executor.run(op, candidate.schedule(), machine);
        assertThat(execution.problems())
                .as("%s, %s", name, candidate.protocol())
                .isEmpty();
        trials.add(Trial.of(op, candidate, execution));
        return execution.timeNanos();
    }
}
