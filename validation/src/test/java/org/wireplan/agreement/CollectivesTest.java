package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.PairTraffic;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.validate.Spread;
import org.wireplan.validate.Trial;

/** Every algorithm, executed: its results, its messages and its time. */
class CollectivesTest {
    private static final HardwareProfile TEXTBOOK = Profiles.load("textbook").profile();

    static Stream<JsonNode> captured() throws IOException {
        List<JsonNode> calls = new ArrayList<>();
        new ObjectMapper()
                .readTree(CollectivesTest.class.getResource("/collectives/patterns.json"))
                .forEach(calls::add);
        assertThat(calls).hasSize(58);
        return calls.stream();
    }

    @ParameterizedTest
    @MethodSource("captured")
    void theMessagesAreThoseThatOpenMpiSent(JsonNode call) {
        Operation op = Operation.of(
                        OperationKind.parse(call.get("collective").asText()),
                        call.get("size_bytes").asLong())
                .withRanks(call.get("ranks").asInt(), 1);
        Planner planner = Planner.on(TEXTBOOK)
                .withAlgorithm(call.get("algorithm").asText())
                .withSegment(call.get("segment_bytes").asLong());
        List<PairTraffic> expected = new ArrayList<>();
        call.get("traffic")
                .forEach(row -> expected.add(new PairTraffic(
                        row.get(0).asInt(),
                        row.get(1).asInt(),
                        row.get(2).asLong(),
                        row.get(3).asLong())));

        Execution run = Executor.run(op, planner.best(op).orElseThrow().schedule(), TEXTBOOK);

        assertThat(run.problems()).isEmpty();
        assertThat(run.traffic()).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Any count of ranks, root, size, segment and datatype, under each library and none. */
    @ParameterizedTest
    @ValueSource(strings = {"", "open-mpi", "mpich", "gasnet"})
    void everyAlgorithmGivesEveryRankItsResultInThePredictedTime(String library) {
        List<Trial> trials = new ArrayList<>();
        int seeds = Integer.getInteger("wireplan.seeds", 120);
        int mostRanks = Integer.getInteger("wireplan.ranks", 20);
        for (int seed = 0; seed < seeds; seed++) {
            Random random = new Random((seed + Long.getLong("wireplan.first", 0)) * 0xD1B54A32D192ED03L);
            HardwareProfile machine = Profiles.load(Profiles.builtInNames()
                            .get(random.nextInt(Profiles.builtInNames().size())))
                    .profile();
            Planner planner = library.isEmpty()
                    ? Planner.on(machine)
                    : Planner.on(machine).with(Library.parse(library).policy());
            planner = random.nextBoolean() ? planner : planner.withSegment(500 + random.nextInt(9000));
            Plan plan = planner.plan(operation(OperationKind.COLLECTIVES.get(seed % 8), mostRanks, machine, random));
            for (Candidate candidate : plan.candidates()) {
                Trial trial = Trial.of(
                        plan.operation(), candidate, Executor.run(plan.operation(), candidate.schedule(), machine));
                assertThat(trial.problems())
                        .as("%s of %s", candidate.protocol(), plan.operation())
                        .isEmpty();
                trials.add(trial);
            }
        }
        Spread error = Errors.of(trials);
        System.out.printf(
                Locale.ROOT,
                "coll: %d executions, median %.4f, worst %.3f%n",
                trials.size(),
                error.median(),
                error.max());

        assertThat(trials).hasSizeGreaterThan(seeds);
        assertThat(error.median()).isLessThan(0.02);
        assertThat(error.max()).isLessThan(0.15);
    }

    private static Operation operation(OperationKind kind, int mostRanks, HardwareProfile machine, Random random) {
        int ranks = (int)
                Math.round(Math.pow(mostRanks, mostRanks > 64 ? 1 - random.nextDouble() * 0.35 : random.nextDouble()));
        Operation op = Operation.of(kind, 0)
                .withRanks(ranks, List.of(1, 1, 2, 3, 4, 8, 16).get(random.nextInt(7)));
        op = random.nextInt(3) == 0
                ? op.withDatatype(List.of(Datatype.values()).get(random.nextInt(Datatype.values().length)))
                : op;
        op = kind.hasRoot() && random.nextBoolean() ? op.withRoot(random.nextInt(ranks)) : op;
        op = machine.gpu() != null && random.nextBoolean() ? op.withMemory(Memory.GPU, Memory.GPU) : op;
        double most = Math.min(2 << 20, (double) (64 << 20) / ranks / (kind.movesBlocks() ? ranks : 1));
        return op.withSize(Math.max(1, (long) Math.pow(most, random.nextDouble()) / op.unitBytes()) * op.unitBytes());
    }
}
