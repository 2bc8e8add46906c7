package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.audit.CollectiveAudit.Swap;
import org.wireplan.audit.RuleSafety;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.executor.Executor;
import org.wireplan.export.SelectionJson;
import org.wireplan.export.SizeRule;
import org.wireplan.export.TuningFile;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/** Real Open MPI and MPICH under our files, on 5 and 8 ranks of this machine. Nothing here depends on a time. */
@Isolated
class RealCollectivesTest {
    private static final HardwareProfile MACHINE = Profiles.load("shm").profile();
    private static final List<Integer> RANKS = List.of(5, 8);
    private static final long MINUTE = 60_000_000_000L;
    private static final long MOST_BYTES = 256 << 10;

    /** Open MPI counts each pair's messages. Its ranks yield, since there may be fewer cores. */
    private static final Settings MONITORED = Settings.of("OMPI_MCA_pml", "ob1,monitoring")
            .with("OMPI_MCA_btl", "self,sm")
            .with("OMPI_MCA_pml_monitoring_enable", "1")
            .with("OMPI_MCA_mpi_yield_when_idle", "1");

    @Test
    void openMpiSendsTheMessagesOfTheAlgorithmsThatWeNameAndGivesRightResults() throws InterruptedException {
        List<SizeRule> exported = exported(Library.OPEN_MPI);
        assertThat(exported).hasSizeGreaterThan(4);
        try (Installation mpi = new Installation(Library.OPEN_MPI)) {
            for (List<SizeRule> rules : List.of(exported, everySafeAlgorithm(Library.OPEN_MPI))) {
                for (int ranks : RANKS) {
                    List<SizeRule> own = small(rules, ranks);
                    List<String> lines = mpi.run(mpi.file.text(rules, List.of()), MONITORED, ranks, withEveryTrap(own));

                    assertThat(lines)
                            .filteredOn(line -> line.matches("(right|wrong) .*"))
                            .containsExactlyElementsOf(withEveryTrap(own).stream()
                                    .map(point -> "right " + point)
                                    .toList());
                    for (SizeRule rule : own) {
                        assertThat(lines)
                                .as("%s", rule)
                                .filteredOn(line -> line.startsWith("sent " + point(rule) + " "))
                                .containsExactlyElementsOf(traffic(rule, mpi));
                    }
                }
            }
        }
    }

    /** So the flag is needed, and the test above can fail. */
    @Test
    void anUnsafeRuleDoesGiveWrongResults() throws InterruptedException {
        Variant ring = Variant.of(Algorithms.named("ring", Algorithms.openMpi(OperationKind.ALLREDUCE))
                .orElseThrow());
        assertThat(RuleSafety.condition(Library.OPEN_MPI, OperationKind.ALLREDUCE, ring))
                .isPresent();
        try (Installation mpi = new Installation(Library.OPEN_MPI)) {
            String file = mpi.file.text(
                    List.of(new SizeRule(OperationKind.ALLREDUCE, 5, 400, 403, new Swap(ring, 2, Optional.empty()))),
                    List.of());

            assertThat(mpi.run(
                            file,
                            MONITORED,
                            5,
                            List.of("allreduce:100", "allreduce+ordered:100", "allreduce+ordered:101")))
                    .contains("right allreduce:100", "wrong allreduce+ordered:100", "right allreduce+ordered:101");
        }
    }

    /** MPICH counts no messages, but a leaf of another collective does nothing. So with those in place of ours, just their calls go wrong. */
    @Test
    void mpichReachesTheLeavesThatWeNameAndGivesRightResults() throws InterruptedException, IOException {
        List<SizeRule> exported = exported(Library.MPICH);
        assertThat(exported).isNotEmpty();
        try (Installation mpi = new Installation(Library.MPICH)) {
            for (List<SizeRule> rules : List.of(exported, everySafeAlgorithm(Library.MPICH))) {
                for (int ranks : RANKS) {
                    List<String> points = withEveryTrap(small(rules, ranks));

                    assertThat(mpi.run(mpi.file.text(rules, List.of()), Settings.DEFAULTS, ranks, points))
                            .containsExactlyElementsOf(points.stream()
                                    .map(point -> "right " + point)
                                    .toList());
                }
            }
            List<SizeRule> rules = everySafeAlgorithm(Library.MPICH);
            String json = spoilt(mpi.file.text(rules, List.of()));
            for (int ranks : RANKS) {
                List<String> points = small(rules, ranks).stream()
                        .flatMap(rule -> Stream.of(point(rule), rule.kind() + ":" + (rule.fromBytes() / 4 + 1)))
                        .toList();
                List<String> expected = IntStream.range(0, points.size())
                        .mapToObj(i -> (i % 2 == 0 ? "wrong " : "right ") + points.get(i))
                        .toList();

                assertThat(mpi.run(json, Settings.DEFAULTS, ranks, points))
                        .filteredOn(line -> line.matches("(right|wrong) .*"))
                        .containsExactlyElementsOf(expected);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI", "MPICH"})
    void tuneTimesTheContendersAndSavesWhatCalibrateReads(Library library) throws InterruptedException {
        try (Installation mpi = new Installation(library)) {
            CollectiveRequest request = new CollectiveRequest(
                    library,
                    OperationKind.ALLREDUCE,
                    OptionalInt.of(2),
                    Optional.empty(),
                    Optional.empty(),
                    new TreeSet<>(Set.of(65536L)),
                    true,
                    false);

            CollectiveTuning tuning = CollectiveTuner.measure(
                    request, mpi.file, mpi.rig.withBudget(Duration.ofSeconds(8)), Progress.SILENT);

            assertThat(tuning.notes()).noneMatch(note -> note.contains("failed"));
            assumeTrue(tuning.csv().lines().count() > 2, "the machine is too busy to time anything");
            CollectiveScore score = CollectiveScore.of(
                    MACHINE, Measurements.read(List.of(new TextFile("tuned.csv", tuning.csv()))), Optional.empty());
            assertThat(score.skipped()).isEmpty();
            assertThat(score.cells())
                    .singleElement()
                    .satisfies(cell ->
                            assertThat(cell.op().conditions().ranksPerNode()).isEqualTo(2));
        }
    }

    private static List<SizeRule> exported(Library library) {
        List<Operation> operations = OperationKind.COLLECTIVES.stream()
                .flatMap(kind ->
                        RANKS.stream().map(ranks -> Operation.of(kind, 0).withRanks(ranks, ranks)))
                .toList();
        return SizeRule.of(
                CollectiveAudit.of(Planner.on(MACHINE).with(library.policy()), operations, false, (done, all) -> {}),
                CollectiveAudit.Stretch::advised);
    }

    /** Each has one size. Open MPI's gather and scatter can have only one rule, which then holds for all sizes. */
    private static List<SizeRule> everySafeAlgorithm(Library library) {
        List<SizeRule> rules = new ArrayList<>();
        for (OperationKind kind : OperationKind.COLLECTIVES) {
            for (int ranks : RANKS) {
                List<Variant> variants =
                        library.policy().collectives().orElseThrow().variants(kind);
                boolean hasOne = RuleSafety.conditionOnSizes(library, kind).isPresent();
                for (int i = hasOne ? ranks % variants.size() : 0;
                        i < variants.size() && variants.size() > 1;
                        i += hasOne ? variants.size() : 1) {
                    long size = 4000 + 400L * i;
                    Variant variant = variants.get(i).withSegment(kind.sums() ? 1000 : 0);
                    if (RuleSafety.condition(library, kind, variant).isEmpty()
                            && RuleSafety.runsAsNamed(
                                    variant, Operation.of(kind, size).withRanks(ranks, ranks))) {
                        rules.add(new SizeRule(kind, ranks, size, size + 3, new Swap(variant, 2, Optional.empty())));
                    }
                }
            }
        }
        return rules;
    }

    private static List<SizeRule> small(List<SizeRule> rules, int ranks) {
        return rules.stream()
                .filter(rule -> rule.ranks() == ranks && size(rule) <= Math.min(MOST_BYTES, rule.toBytes()))
                .toList();
    }

    /** Its first size in whole ints. */
    private static long size(SizeRule rule) {
        return (rule.fromBytes() + 3) / 4 * 4;
    }

    private static String point(SizeRule rule) {
        return rule.kind() + ":" + size(rule) / 4;
    }

    private static List<String> withEveryTrap(List<SizeRule> rules) {
        return rules.stream()
                .flatMap(rule -> Stream.of(
                        point(rule),
                        point(rule)
                                .replace(
                                        ":",
                                        rule.kind().sums()
                                                ? "+ordered:"
                                                : rule.kind() == OperationKind.BCAST ? "+typed:" : ":")))
                .distinct()
                .toList();
    }

    /** What the executor sends under the same file. */
    private static List<String> traffic(SizeRule rule, Installation mpi) {
        Operation op = Operation.of(rule.kind(), size(rule))
                .withDatatype(Datatype.UINT32)
                .withRanks(rule.ranks(), rule.ranks());
        Candidate chosen = Planner.on(MACHINE)
                .with(Library.OPEN_MPI.policy().under(mpi.variables()))
                .best(op)
                .orElseThrow();
        assertThat(chosen.protocol())
                .isEqualTo(rule.swap().variant().algorithm().name());
        return Executor.run(op, chosen.schedule(), MACHINE).traffic().stream()
                .map(pair -> "sent " + point(rule) + " " + pair.from() + " " + pair.to() + " " + pair.messages() + " "
                        + pair.payloadBytes())
                .toList();
    }

    /** A rule's leaf is the one that its guards lead to, under the second of each two tests of the size. */
    private static String spoilt(String json) throws IOException {
        JsonNode tree = new ObjectMapper().readTree(json);
        for (JsonNode collective : tree) {
            for (int ranks : RANKS) {
                List<JsonNode> sizes = new ArrayList<>();
                collective.path("comm_type=intra").path("comm_size<=" + ranks).forEach(sizes::add);
                for (int i = 1; i < sizes.size() - 1; i += 2) {
                    JsonNode node = sizes.get(i);
                    for (String guard :
                            List.of("is_sendbuf_inplace=no", "is_op_built_in=yes", "is_commutative=yes", "count=any")) {
                        node = node.has(guard) ? node.get(guard) : node;
                    }
                    assertThat(node.fieldNames().next()).startsWith("algorithm=");
                    ((ObjectNode) node).removeAll().putObject("algorithm=MPIR_Barrier_intra_smp");
                }
            }
        }
        return tree.toString();
    }

    /** One MPI, with the program that checks results built. The test is skipped without a modelled release. */
    private static final class Installation implements AutoCloseable {
        final Rig rig;
        final TuningFile file;
        private final ScratchDirectory scratch;
        private final MpiProgram program;

        Installation(Library library) throws InterruptedException {
            String sign = library == Library.MPICH ? "bin/mpichversion" : "bin/prterun";
            Optional<Path> prefix = Stream.of(System.getenv()
                            .getOrDefault("WIREPLAN_TEST_PREFIXES", "")
                            .split(File.pathSeparator))
                    .map(Path::of)
                    .filter(each -> Files.exists(each.resolve(sign)))
                    .findFirst();
            assumeTrue(prefix.isPresent(), library + " is not under WIREPLAN_TEST_PREFIXES");
            rig = Rig.local().withProgram(prefix.get().resolve("bin/mpicc"));
            file = library == Library.MPICH
                    ? TuningFile.forMpich(
                            SelectionJson.read(SelectionJson.installed(Map.of("PATH", prefix.get() + "/bin"))
                                    .orElseThrow()))
                    : TuningFile.forOpenMpi();
            scratch = new ScratchDirectory(rig);
            program = new MpiProgram("results", library, Optional.empty(), rig, scratch);
        }

        Map<String, String> variables() {
            return file.variables(scratch.folder().resolve("rules").toString());
        }

        List<String> run(String rules, Settings settings, int ranks, List<String> points) throws InterruptedException {
            scratch.write("rules", List.of(rules));
            ScratchDirectory.Outcome outcome =
                    program.run(program.commands().run(points, settings.with(variables()), ranks), MINUTE);
            assertThat(outcome.succeeded()).as(outcome.complaint()).isTrue();
            return outcome.lines();
        }

        @Override
        public void close() {
            scratch.close();
        }
    }
}
