package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.wireplan.cost.Term;
import org.wireplan.executor.Executor;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Sweep;
import org.wireplan.validate.Trial;
import org.wireplan.validate.Validation;
import org.wireplan.validate.Validator;

/** Nothing that the planner says about a sparse profile is impossible. */
class SparseMachinesTest {
    private static final int MACHINES = Integer.getInteger("wireplan.sparse", 120);
    private static final long FIRST_SEED = Long.getLong("wireplan.seed", 1);
    private static final int OPERATIONS = 12;

    private record Question(String name, Operation op, HardwareProfile machine) {}

    @Test
    void noCandidateBeatsThePhysicalBoundOrHasANegativeStep() {
        amongManyRanksToo().forEach(SparseMachinesTest::checkIsPossible);
    }

    /** These have long pipelines whose first fragments are not typical. */
    @ParameterizedTest
    @CsvSource({"956, 11, 1", "5483, 2, 4"})
    void anExtrapolatedPipelineDoesNotOutrunTheWire(long seed, int operation, int ranks) {
        Question question = questions(seed, 1).get(operation);

        checkIsPossible(new Question(question.name, question.op.withRanks(ranks, 1), question.machine));
    }

    @Test
    void everyCandidateRunsVerifiesAndAgreesWithTheExecutor() {
        List<Trial> trials = new ArrayList<>();
        for (Question question : questions(FIRST_SEED, MACHINES)) {
            Operation op = SparseMachines.affordable(question.op, question.machine);
            Validation validation =
                    Validator.of(Planner.on(question.machine)).withThreads(1).run(List.of(op));
            assertThat(validation.unverified()).as(question.name).isEmpty();
            validation.cases().forEach(each -> trials.addAll(each.trials()));
            if (op.goal() != Goal.THROUGHPUT) {
                assertThat(validation.error().max()).as(question.name).isLessThanOrEqualTo(Limits.STANDARD.maxError());
                assertThat(validation.regret().max())
                        .as(question.name)
                        .isLessThanOrEqualTo(Limits.STANDARD.maxRegret());
            }
        }
        Errors.report(trials);

        assertThat(trials.size()).isGreaterThan(10 * MACHINES);
        assertThat(Errors.of(trials).median()).isLessThanOrEqualTo(Limits.STANDARD.medianError());
        // A crowded stream can settle into more than one rhythm; docs/accuracy.md gives the tail.
        List<Trial> streams = trials.stream().filter(Errors::isStream).toList();
        assertThat(Errors.misses(streams)).isLessThanOrEqualTo(streams.size() / 100);
    }

    @Test
    void signalsAndBatchesArePossibleAndRunAsPredicted() {
        List<Trial> trials = new ArrayList<>();
        Random random = new Random(FIRST_SEED);
        for (Question question : questions(FIRST_SEED, MACHINES)) {
            Operation op = SparseMachines.affordable(question.op, question.machine);
            if (op.kind() == OperationKind.PUT && random.nextBoolean()) {
                op = new Operation(
                        OperationKind.PUT_SIGNAL,
                        op.sizeBytes(),
                        op.origin(),
                        op.target(),
                        op.elements(),
                        op.conditions());
            } else if (op.kind().canBeBatched()) {
                op = op.withOriginLayout(Layout.contiguous())
                        .withTargetLayout(Layout.contiguous())
                        .withSize(Math.min(op.sizeBytes(), 64))
                        .withBatch(2 + random.nextInt(40));
            } else {
                continue;
            }
            checkIsPossible(new Question(question.name, op, question.machine));
            Validation validation =
                    Validator.of(Planner.on(question.machine)).withThreads(1).run(List.of(op));
            assertThat(validation.unverified()).as(question.name).isEmpty();
            validation.cases().forEach(each -> trials.addAll(each.trials()));
        }
        Errors.report(trials);
        assertThat(trials.size()).isGreaterThan(5 * MACHINES);
        assertThat(Errors.of(trials).median()).isLessThanOrEqualTo(Limits.STANDARD.medianError());
        assertThat(Errors.misses(trials)).isLessThanOrEqualTo(trials.size() / 100);
    }

    /** In each, a step that takes no time hid what the ranks or the posts wait for. */
    @ParameterizedTest
    @CsvSource({"12, SEND", "93, BARRIER", "184, BARRIER", "318, ATOMIC", "397, ATOMIC", "741, PUT"})
    void aSweepPassesWhereCostsAreZero(long seed, OperationKind kind) {
        Sweep sweep = new Sweep(Set.of(kind), Set.of(Goal.LATENCY, Goal.LOCAL, Goal.DELIVERY), 8192);

        assertThat(Validator.of(Planner.on(SparseMachines.of(seed)))
                        .run(sweep)
                        .error()
                        .max())
                .isLessThanOrEqualTo(Limits.STANDARD.maxError());
    }

    @Test
    void roundingDoesNotPutTheLastOfABatchBeforeTheOthers() {
        Operation batch = Operation.of(OperationKind.PUT, 119).withBatch(50);

        assertThat(Validator.of(Planner.on(SparseMachines.of(11_131)))
                        .run(List.of(batch))
                        .error()
                        .max())
                .isLessThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"1024, 2", "256, 5"})
    void aFlagIsPostedBeforeAnyCompletionIsPolled(int maxMessageBytes, int writes) {
        HardwareProfile machine = Profiles.load("textbook")
                .with(List.of("nic.post=5us", "nic.poll=4us", "nic.max_message=" + maxMessageBytes))
                .profile();
        Plan plan = Planner.on(machine).plan(Operation.of(OperationKind.PUT_SIGNAL, 1024));
        Candidate write = plan.candidate("zcopy/write-signal").orElseThrow();

        assertThat(List.of(
                        write.timeNanos(),
                        Executor.run(plan.operation(), write.schedule(), machine)
                                .timeNanos()))
                .allSatisfy(nanos -> assertThat(nanos).isCloseTo(writes * (5000 + 4000), within(1e-6)));
    }

    @Test
    void repliesThatTakeNoTimeStillWaitForTheGapOfTheTargetsNic() {
        HardwareProfile machine = SparseMachines.of(33);
        Plan plan =
                Planner.on(machine).plan(Operation.of(OperationKind.ATOMIC, 8).withRanks(16, 1));

        assertThat(plan.candidate("am/medium").orElseThrow().timeNanos())
                .isGreaterThan(15 * machine.nic().gap().at(8));
    }

    @Test
    void aShortLastFragmentInAWindowOfOneDoesNotWaitTwiceForTheCpu() {
        Operation put = Operation.of(OperationKind.PUT, 4099)
                .withMemory(Memory.GPU, Memory.GPU)
                .withPeer(Peer.NODE);

        assertThat(Validator.of(Planner.on(SparseMachines.of(814)))
                        .run(List.of(put))
                        .error()
                        .max())
                .isLessThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"1, zcopy/write", "4, zcopy/write-striped"})
    void manySendersCannotOutrunTheTargetsBus(int rails, String protocol) {
        HardwareProfile machine = Profiles.load("textbook")
                .with(List.of("link.rails=" + rails, "link.bus_bandwidth=" + 4 * rails + "GB/s"))
                .profile();
        Operation fanIn = Operation.of(OperationKind.PUT, 1 << 20).withRanks(8, 1);
        Candidate write = Planner.on(machine).plan(fanIn).candidate(protocol).orElseThrow();

        double overTheBus = 8.0 * (1 << 20) / (4 * rails);
        assertThat(List.of(
                        write.timeNanos(),
                        Executor.run(fanIn, write.schedule(), machine).timeNanos()))
                .allSatisfy(nanos -> assertThat(nanos).isBetween(overTheBus, 1.02 * overTheBus));
    }

    @Test
    void whateverOnlyOneOfTwoMachinesCanDoIsSkipped() {
        for (Question question : questions(FIRST_SEED, MACHINES / 2)) {
            HardwareProfile other = SparseMachines.of(-question.name.hashCode());
            Operation op = SparseMachines.affordable(question.op, question.machine);
            op = op.touchesGpu() && other.gpu() == null ? op : SparseMachines.affordable(op, other);

            Validation validation = Validator.of(Planner.on(question.machine))
                    .on(other)
                    .withThreads(1)
                    .run(List.of(op));

            assertThat(validation.unverified()).as(question.name).isEmpty();
            assertThat(validation.cases().size() + validation.skipped().size())
                    .as(question.name)
                    .isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SEND", "GET"})
    void aWriteThatAMessageFollowsTakesItsTimeWhenNoHeaderDoes(OperationKind kind) {
        HardwareProfile machine =
                Profiles.read(new TextFile("sparse.yaml", """
        link: {latency: 600 ns, bandwidth: 400 Gb/s, mtu: 4096}
        nic: {post: 100 ns, gap: 3 ns, inject_limit: 220, iov: {origin: 30}}
        host: {copy: {bandwidth: 20 GB/s}}
        am: {handler: 100 ns, medium_limit: 8 KiB}
        """)).profile();

        Plan plan = Planner.on(machine).plan(Operation.of(kind, 1 << 30));

        // 2^30 B at 50 B/ns, and a few latencies.
        assertThat(plan.best().orElseThrow().timeNanos()).isBetween(21_474_836.0, 21_480_000.0);
        assertThat(Validator.of(Planner.on(machine))
                        .run(new Sweep(Set.of(kind), Sweep.STANDARD.goals(), 256 << 10))
                        .passes(Limits.STANDARD))
                .isTrue();
    }

    private static void checkIsPossible(Question question) {
        double bound = PhysicalBound.nanos(question.op.asOneTransfer(), question.machine);
        for (Candidate candidate :
                Planner.on(question.machine).plan(question.op).candidates()) {
            String name = question.name + ", " + candidate.protocol();
            List<Term> steps = candidate.price().breakdown();
            assertThat(candidate.timeNanos()).as(name).isGreaterThanOrEqualTo(bound * (1 - 1e-9));
            assertThat(steps).as(name).allMatch(step -> step.timeNanos() > 0);
            assertThat(steps.stream().mapToDouble(Term::timeNanos).sum())
                    .as(name)
                    .isCloseTo(candidate.timeNanos(), within(1e-6 + 1e-9 * candidate.timeNanos()));
        }
    }

    /** Pricing is quicker than executing, so it takes three times the machines. */
    private static List<Question> amongManyRanksToo() {
        List<Question> all = new ArrayList<>();
        Random random = new Random(FIRST_SEED);
        for (Question alone : questions(FIRST_SEED, 3 * MACHINES)) {
            all.add(alone);
            if (alone.op.peer() == Peer.REMOTE) {
                int ranks = 2 + random.nextInt(30);
                all.add(new Question(
                        alone.name + ", " + ranks + " ranks",
                        alone.op.withRanks(ranks, 1 + random.nextInt(4)),
                        alone.machine));
            }
        }
        return all;
    }

    private static List<Question> questions(long firstSeed, int machines) {
        List<Question> questions = new ArrayList<>();
        for (long seed = firstSeed; seed < firstSeed + machines; seed++) {
            HardwareProfile machine = SparseMachines.of(seed);
            RandomOperations operations = new RandomOperations(seed, machine);
            for (int i = 0; i < OPERATIONS; i++) {
                questions.add(new Question("machine " + seed + ", operation " + i, operations.next(), machine));
            }
        }
        return questions;
    }
}
