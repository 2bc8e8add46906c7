package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.plan.Tables;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.protocol.Way;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Step;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

class PlannerUnderAPolicyTest {
    private static final Planner BGQ = Planner.on(Profiles.load("bgq").profile());
    private static final Planner WITH_THREADS = BGQ.with(Library.BGQ.policy().with("progress", "auto"));
    private static final TargetState BUSY = TargetState.READY.busyFor(100_000);

    @Test
    void aLibrarysProgressThreadAnswersForABusyTarget() {
        Plan plan = WITH_THREADS.plan(Operation.of(OperationKind.ATOMIC, 8).withTargetState(BUSY));

        assertThat(plan.operation().conditions().target().progressThread()).isTrue();
        assertThat(plan.best().orElseThrow().timeNanos()).isLessThan(10_000);
    }

    @Test
    void everyQuestionIsAnsweredAsIfTheCallerHadAskedForTheThread() {
        Operation put = Operation.of(OperationKind.PUT, 4096)
                .withOriginLayout(Layout.strided(8, 64))
                .withReuse(1)
                .withTargetState(BUSY);
        Operation threaded = put.withTargetState(BUSY.withProgressThread());

        assertThat(answers(put)).isEqualTo(answers(threaded));
    }

    @Test
    void aBarrierThatTheLibraryLacksComesFromTheCallersCatalogue() {
        Protocol faster = Protocol.of(
                "am/barrier-bare",
                "",
                Set.of(OperationKind.BARRIER),
                request -> Way.only(Collective.barrier(
                        BarrierAlgorithms.DISSEMINATION,
                        new Step(Role.ORIGIN, new Action.Message(null, 0, false, false)))));
        Planner planner = Planner.on(Profiles.load("textbook").profile())
                .with(Catalogue.standard().with(faster))
                .with(Library.MPICH.policy());
        Workload barrier = Workloads.read(
                new TextFile("step.yaml", "ranks: 16\nphases: [{name: end, operations: [{op: barrier}]}]"));

        assertThat(StepPlan.of(planner, barrier).shares())
                .extracting(share -> share.carried().schedule().protocol())
                .containsExactly("am/barrier-bare");
    }

    private static List<Object> answers(Operation op) {
        Workload step = Workloads.histogram(new TextFile("sizes.csv", "size,count\n4096,3\n"), op);
        return List.of(
                Tables.overSize(WITH_THREADS, op, 8, 1 << 16, 0).ranges(),
                Tables.robust(WITH_THREADS, op.withOriginLayout(Layout.contiguous()), 0)
                        .ranges(),
                WITH_THREADS.breakEven(op),
                WITH_THREADS.byHand(op).map(packing -> packing.byHand().timeNanos()),
                StepPlan.of(WITH_THREADS, step).timeNanos());
    }
}
