package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.audit.Demand;
import org.wireplan.audit.KnobSearch;
import org.wireplan.audit.Rating;
import org.wireplan.audit.StandardMix;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.export.ShellFile;
import org.wireplan.input.TextFile;
import org.wireplan.knob.KnobSetting;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;

class ExportedKnobsTest {
    @ParameterizedTest
    @CsvSource({"UCX, textbook", "MPICH, slingshot-11", "GASNET, myrinet-gm"})
    void giveThePromisedRegretInTheExecutor(Library library, String name) {
        HardwareProfile machine = Profiles.load(name).profile();
        List<Demand> demands = StandardMix.standard(machine).stream()
                .filter(demand ->
                        demand.op().sizeBytes() <= 256 << 10 && !demand.op().touchesGpu())
                .filter(demand -> pieces(demand.op()) <= 256)
                .toList();
        KnobSearch tuning = KnobSearch.of(library.policy(), machine, demands);

        LibraryPolicy fedBack =
                library.policy().with(KnobSetting.read(new TextFile("knobs", ShellFile.of(tuning, name))));
        double executed = tuning.after().stream()
                .mapToDouble(score -> executedRegret(score, Planner.on(machine).with(fedBack)))
                .average()
                .orElseThrow();

        assertThat(tuning.regretAfter().mean()).isLessThan(tuning.regretBefore().mean());
        assertThat(executed).isCloseTo(tuning.regretAfter().mean(), within(0.005));
    }

    private static double executedRegret(Rating score, Planner planner) {
        Plan plan = planner.plan(score.demand().op());
        double chosen = executed(plan.best().orElseThrow(), plan, planner);
        return chosen / Math.min(chosen, executed(plan.fastest().orElseThrow(), plan, planner)) - 1;
    }

    private static double executed(Candidate candidate, Plan plan, Planner planner) {
        return Executor.run(
                        plan.operation(), candidate.schedule(), planner.machine(), RunOptions.DEFAULT.withoutChecks())
                .timeNanos();
    }

    private static long pieces(Operation op) {
        return op.origin().layout().blocksBetween(0, op.sizeBytes())
                * op.target().layout().blocksBetween(0, op.sizeBytes());
    }
}
