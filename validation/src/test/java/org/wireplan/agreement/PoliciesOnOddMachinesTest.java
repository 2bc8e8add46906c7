package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.executor.Executor;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;

class PoliciesOnOddMachinesTest {
    @ParameterizedTest
    @CsvSource({
        "OPEN_MPI, call, send",
        "LIBFABRIC, call, auto",
        "LIBFABRIC, FI_PROVIDER, efa",
        "LIBFABRIC, FI_PROVIDER, cxi",
        "MPICH, MPIR_CVAR_CH4_OFI_EAGER_THRESHOLD, 1024"
    })
    void whatALibraryDoesNotRefuseRunsWithEveryByteVerified(Library library, String knob, String value) {
        int runs = 0;
        for (long seed = 1; seed < 300; seed++) {
            HardwareProfile machine = seed % 2 == 0
                    ? SparseMachines.of(seed)
                    : RandomMachines.of(seed).profile();
            RandomOperations operations = new RandomOperations(seed, machine);
            for (int i = 0; i < 8; i++) {
                Operation op =
                        SparseMachines.affordable(operations.next(), machine).withGoal(Goal.LATENCY);
                Plan plan = Planner.on(machine)
                        .with(library.policy().with(knob, value))
                        .plan(op);
                if (plan.best().isPresent()) {
                    runs++;
                    assertThat(Executor.run(plan.operation(), plan.best().get().schedule(), machine)
                                    .problems())
                            .as("machine %d, operation %d", seed, i)
                            .isEmpty();
                }
            }
        }
        assertThat(runs).isGreaterThan(500);
    }
}
