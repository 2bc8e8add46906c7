package org.wireplan.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.wireplan.audit.Audit;
import org.wireplan.audit.Demand;
import org.wireplan.audit.KnobSearch;
import org.wireplan.calibrate.Calibration;
import org.wireplan.calibrate.Score;
import org.wireplan.cost.AtomicPaths;
import org.wireplan.device.DeviceImport;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.executor.RunOptions;
import org.wireplan.explain.Attribution;
import org.wireplan.explain.Doubt;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.explain.Standing;
import org.wireplan.export.CHeader;
import org.wireplan.export.ShellFile;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Comparison;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.RankTables;
import org.wireplan.plan.StepPlan;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.step.StepRun;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Sweep;
import org.wireplan.validate.Validator;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

/** The manual's Java, as a user would write it. A change that makes this fail to compile breaks their programs. */
class ManualCallsTest {
    private static final Path SAMPLES = Path.of(System.getProperty("wireplan.root"), "samples");

    private final ProfileDocument textbook = Profiles.load("textbook");
    private final HardwareProfile machine = textbook.profile();
    private final Operation op = Operation.of(OperationKind.SEND, 65_536);

    @Test
    void aProfileIsChangedAndWritten() {
        ProfileDocument document = Profiles.load("ib-edr").with(List.of("link.rails=2"));
        HardwareProfile machine = document.scaled(Key.LINK_LATENCY, 0.5).profile();
        String yaml = Profiles.write(document);

        assertThat(2 * machine.link().latency().at(8))
                .isEqualTo(document.profile().link().latency().at(8));
        assertThat(yaml).contains("rails: 2");
        Setting rails = document.setting(Key.LINK_RAILS).orElseThrow();
        assertThat(rails.provenance()).isEqualTo(Provenance.SET);
        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> document.with(List.of("link.rails=0", "link.hops=0")))
                .satisfies(e -> assertThat(e.problems()).hasSize(2));
    }

    @Test
    void aDumpIsImported() {
        Path path = SAMPLES.resolve("devices/libfabric-2.6-tcp.txt");

        DeviceImport result = DeviceImport.from(List.of(TextFile.read(path)), DeviceImport.Options.DEFAULT);
        HardwareProfile machine = result.profile().profile();

        assertThat(Planner.on(machine).plan(op).best()).isPresent();
    }

    @Test
    void anOperationIsShapedPlannedAndTabled() {
        Planner planner = Planner.on(machine);
        Operation shaped = op.withOriginLayout(Layout.strided(64, 256))
                .withTargetLayout(Layout.contiguous())
                .withMemory(Memory.HOST, Memory.HOST)
                .withReuse(10)
                .withGoal(Goal.DELIVERY)
                .withRanks(1, 1);

        Candidate candidate = planner.plan(shaped).best().orElseThrow();
        Table table = Tables.overSize(planner, shaped, 0);
        Table overRanks = RankTables.of(planner, Operation.of(OperationKind.BARRIER, 0), 64, 0);

        assertThat(candidate.price().breakdown()).isNotEmpty();
        assertThat(table.ranges().get(table.indexOf(65_536)).protocol()).isEqualTo(candidate.protocol());
        assertThat(overRanks.at(64).protocol()).isEqualTo("am/barrier-dissemination");
    }

    @Test
    void aRecipeAsksAboutTheSizeByItsLimit() {
        Protocol never = Protocol.of("am/never", "is always too large", Set.of(OperationKind.SEND), request -> {
            request.limit("my.limit", 1024, 0);
            return List.of();
        });

        Plan plan = Planner.on(machine).with(Catalogue.standard().with(never)).plan(op);

        assertThat(plan.rejected()).anyMatch(each -> each.reason().equals("64 KiB is over my.limit (1 KiB)"));
    }

    @Test
    void aBuiltInProfileIsValidated() {
        Planner planner = Planner.on(Profiles.load("ib-edr").profile());
        boolean holds = Validator.of(planner).run(Sweep.STANDARD).passes(Limits.STANDARD);

        assertThat(holds).isTrue();
    }

    @Test
    void aLibraryIsPlannedForAuditedAndExported() {
        LibraryPolicy ucx = Library.UCX.policy().with("UCX_RNDV_THRESH", "16k");
        Plan plan = Planner.on(machine).with(ucx).plan(op);
        KnobSearch search = KnobSearch.of(ucx, machine, List.of(new Demand(op, 1)));
        String script = ShellFile.of(search, machine.name());

        assertThat(plan.best().orElseThrow().protocol()).contains("rndv");
        assertThat(script).contains("export UCX_RNDV_THRESH=");
        assertThat(Audit.of(ucx, machine, List.of(new Demand(op, 1))).regret().mean())
                .isCloseTo(plan.regret(), within(1e-9));
        assertThat(CHeader.of(Planner.on(machine), List.of(op), 0.01)).contains("wireplan_choose");
    }

    /** The manual names the file without a folder, so it is looked for in the working directory. */
    @Test
    void aWorkloadIsPlannedAndRun() throws IOException {
        Files.write(Path.of("halo-3d.yaml"), Files.readAllBytes(SAMPLES.resolve("workloads/halo-3d.yaml")));

        Workload workload = Workloads.read(Path.of("halo-3d.yaml"));
        StepPlan step = StepPlan.of(Planner.on(machine), workload);
        StepRun run = StepRun.of(step, machine, RunOptions.DEFAULT);

        assertThat(run.execution().verified()).isTrue();
        assertThat(Question.of(Planner.on(machine), workload)
                        .on(machine)
                        .orElseThrow()
                        .timeNanos())
                .isEqualTo(step.timeNanos());
    }

    @Test
    void atomicsThatChangeTheirPathWaitForTheEarlierOnes() {
        Operation add = Operation.of(OperationKind.FETCH_ATOMIC, 8);
        Plan plan = Planner.on(machine).plan(add);
        Candidate byNic = plan.candidate("zcopy/atomic").orElseThrow();
        Candidate byHandler = plan.candidate("am/short").orElseThrow();

        assertThat(AtomicPaths.switchNanos(add, byNic.schedule(), 1, byHandler.schedule(), machine))
                .isEqualTo(byNic.timeNanos());
    }

    /** An inline put crosses the link twice, so 1 us more of latency costs 2 us. */
    @Test
    void machinesAreComparedAndExplained() {
        ProfileDocument slower = textbook.scaled(Key.LINK_LATENCY, 2);
        Operation put = Operation.of(OperationKind.PUT, 8);
        Question question = Question.of(Planner.on(machine), put);
        List<Planner> both = List.of(Planner.on(slower.profile()), Planner.on(machine));

        assertThat(Comparison.of(both, List.of(put), List.of(8L)).rows().get(0).leader())
                .hasValue(1);
        assertThat(Attribution.of(question, textbook, slower).orElseThrow().gapNanos())
                .isCloseTo(2000, within(1e-6));
        assertThat(Doubt.of(question, textbook, slower).tooCloseToCall()).isFalse();
        assertThat(Standing.rank(question, List.of(slower, textbook)).get(0).machine())
                .isEqualTo(1);
        assertThat(Sensitivity.of(question, textbook)
                        .orElseThrow()
                        .parameters()
                        .get(0)
                        .setting()
                        .key())
                .isEqualTo(Key.LINK_LATENCY);
    }

    @Test
    void measurementsAreFittedScoredAndDiagnosed() {
        Path path = SAMPLES.resolve("measurements/ucx-shm.csv");
        Measurements measurements = Measurements.read(path);
        ProfileDocument start = Profiles.load("shm");

        HardwareProfile profile = Calibration.of(measurements, start).document().profile();

        assertThat(Score.of(profile, measurements).errors().median())
                .isLessThan(Score.of(start.profile(), measurements).errors().median());
        assertThat(Diagnosis.of(Measurements.read(path)).cliffs()).hasSize(1);
    }
}
