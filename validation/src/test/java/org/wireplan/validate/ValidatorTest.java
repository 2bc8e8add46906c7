package org.wireplan.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.profile.OperationKind.PUT;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wireplan.cost.Price;
import org.wireplan.cost.Term;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.protocol.Way;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Step;

class ValidatorTest {
    private static final Planner PLANNER = Planner.on(textbook());
    private static final Sweep PUTS = new Sweep(Set.of(PUT), Set.of(Goal.LATENCY), 16 << 10);
    private static final List<Operation> FRESH_PUT =
            List.of(Operation.of(PUT, 4096).withReuse(1));

    @Test
    void aSoundModelPassesWithTheSameResultOnAnyNumberOfThreads() {
        Validation alone = Validator.of(PLANNER).withThreads(1).run(PUTS);
        assertThat(alone.passes(Limits.STANDARD)).isTrue();
        assertThat(Validator.of(PLANNER).withThreads(3).run(PUTS).toString()).isEqualTo(alone.toString());
    }

    @Test
    void aWrongProfileFailsOnErrorAndOnRegret() {
        Validation validation = Validator.of(PLANNER)
                .on(textbook("host.copy.bandwidth=0.2GB/s"))
                .run(FRESH_PUT);
        // The copy of 4 KiB takes 20,480 ns in place of 204.8, and zcopy's 8,369.2 ns has none.
        double packed = 3174.4 - 204.8 + 20_480;
        Case only = validation.cases().get(0);
        assertThat(only.chosen().error()).isCloseTo(1 - 3174.4 / packed, within(1e-6));
        assertThat(only.regret()).isCloseTo(packed / 8369.2 - 1, within(1e-6));
        assertThat(validation.passes(new Limits(1, 1, 1, 1))).isFalse();
        assertThat(validation.passes(new Limits(1, 0.5, 2, 2))).isFalse();
        assertThat(validation.passes(new Limits(1, 1, 2, 2))).isTrue();
    }

    @Test
    void aFormulaWithATermLeftOutFails() {
        for (String forgotten : List.of("fetch", "post", "copy")) {
            Validation validation = Validator.of(PLANNER)
                    .predictingBy(candidate -> candidate.price().breakdown().stream()
                            .filter(term -> !term.step().equals(forgotten))
                            .mapToDouble(Term::timeNanos)
                            .sum())
                    .run(PUTS);
            assertThat(validation.passes(Limits.STANDARD)).as(forgotten).isFalse();
            assertThat(validation.unverified()).isEmpty();
        }
    }

    @Test
    void aScheduleThatDropsACopyFailsWhateverTheLimits() {
        Protocol sound = Catalogue.standard().find("pack/write").orElseThrow();
        Protocol broken = Protocol.of("pack/forgetful", "writes a buffer that nothing filled", Set.of(PUT), request -> {
            Flow flow = sound.offer(request.op(), request.machine())
                    .schedules()
                    .get(0)
                    .flow();
            return Way.only(flow.map(step -> step.action() instanceof Action.Copy
                    ? new Step(step.who(), new Action.Match(), step.marks())
                    : step));
        });
        Validation validation =
                Validator.of(PLANNER.with(Catalogue.standard().with(broken))).run(FRESH_PUT);
        assertThat(validation.unverified()).extracting(Trial::protocol).containsExactly("pack/forgetful");
        assertThat(validation.unverified().get(0).problems().get(0)).contains("byte");
        assertThat(validation.passes(new Limits(9, 9, 9, 9))).isFalse();
    }

    @Test
    void aPinsCostIsReportedButNotHeldAgainstThePlanner() {
        Validation validation = Validator.of(Planner.on(textbook("thresholds=[{op: put, from: 1 B, use: zcopy}]")))
                .run(FRESH_PUT);
        assertThat(validation.imposedRegret().orElseThrow().max()).isCloseTo(8369.2 / 3174.4 - 1, within(1e-6));
        assertThat(validation.passes(Limits.STANDARD)).isTrue();
    }

    @Test
    void nothingValidatedIsNoPass() {
        assertThat(Validator.of(PLANNER).run(List.of()).passes(Limits.STANDARD)).isFalse();
    }

    @Test
    void theSweepTriesBothSidesOfACrossover() {
        Planner planner = Planner.on(textbook("nic.inject_limit=77B"));
        assertThat(PUTS.sized(Operation.of(PUT, 0), 0, planner))
                .extracting(Operation::sizeBytes)
                .contains(0L, 77L, 78L);
    }

    @Test
    void theStandardSweepHasEveryGoalAndKind() {
        List<Operation> situations = Sweep.STANDARD.situations();
        assertThat(situations).extracting(Operation::goal).contains(Goal.values());
        assertThat(situations).extracting(Operation::kind).containsAll(OperationKind.POINT_TO_POINT);
    }

    @Test
    void gpuMemoryIsSweptWhereThereIsAnyAndListedAsSkippedElsewhere() {
        Sweep small = new Sweep(Set.of(PUT), Set.of(Goal.LATENCY), 64);
        Validation hosts = Validator.of(Planner.on(textbook())).run(small);
        Validation gpus =
                Validator.of(Planner.on(Profiles.load("ib-ndr-h100").profile())).run(small);

        assertThat(hosts.cases()).noneMatch(each -> each.operation().touchesGpu());
        assertThat(hosts.skipped()).contains(new Skipped("GPU memory", "textbook has no gpu section"));
        assertThat(gpus.cases()).anyMatch(each -> each.operation().touchesGpu());
        assertThat(gpus.skipped()).extracting(Skipped::what).doesNotContain("GPU memory");
    }

    @Test
    void anErrorBetweenTwoZeroTimesIsZero() {
        Trial nothing = new Trial(Operation.of(PUT, 0), "local/nothing", Price.Method.ANALYTIC, 0, 0, List.of());
        assertThat(nothing.error()).isZero();
        assertThat(new Case(nothing.operation(), List.of(nothing), Optional.empty()).regret())
                .isZero();
    }

    @Test
    void percentilesAreByNearestRank() {
        assertThat(Spread.of(IntStream.rangeClosed(1, 40).mapToDouble(i -> 41 - i)))
                .isEqualTo(new Spread(20.5, 20, 38, 40));
    }

    private static HardwareProfile textbook(String... changes) {
        return Profiles.load("textbook").with(List.of(changes)).profile();
    }
}
