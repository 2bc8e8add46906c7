package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.OperationKind;

/** What each library chooses for a collective. */
class CollectivePoliciesTest {
    private static final String TUNED = "OMPI_MCA_coll_tuned_";
    private static final String RULES = """
            2              # collectives
            0 1            # allgather
            2 2
            0 2 0 0
            6000 4 0 0
            7 2            # bcast
            2 1
            0 0 0 0
            6 2
            0 6 0 0
            010000 2 2 1024
            """;

    @TempDir
    Path folder;

    private static Operation call(String kind, long size, int ranks) {
        return Operation.of(OperationKind.parse(kind), size)
                .withDatatype(Datatype.UINT8)
                .withRanks(ranks, 1);
    }

    private static Variant choice(Library library, Map<String, String> knobs, Operation op) {
        return library.policy()
                .under(knobs)
                .collectives()
                .orElseThrow()
                .decide(op)
                .variant();
    }

    private Map<String, String> following(String rules) throws IOException {
        return Map.of(
                TUNED + "use_dynamic_rules",
                "1",
                TUNED + "dynamic_rules_filename",
                Files.writeString(folder.resolve("rules"), rules).toString());
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/collectives/ompi-fixed.csv", numLinesToSkip = 1)
    void theFixedDecisionHoldsAtEachCornerOfItsRanges(
            String kind, int fewest, Integer most, long least, Long largest, int number, String algorithm) {
        for (int ranks : List.of(fewest, most == null ? 1 << 16 : most)) {
            for (long size : List.of(least, largest == null ? 4 * least + 1 : largest)) {
                Variant chosen = choice(Library.OPEN_MPI, Map.of(), call(kind, size, ranks));

                assertThat(chosen.algorithm().name())
                        .as("%d B on %d ranks", size, ranks)
                        .isEqualTo(algorithm);
                assertThat(chosen.algorithm())
                        .isSameAs(Algorithms.openMpi(OperationKind.parse(kind)).get(number - 1));
                assertThat(chosen.segmentBytes()).isZero();
            }
        }
    }

    @Test
    void aForcedAlgorithmNeedsDynamicRulesAndBeatsTheFile() throws IOException {
        Map<String, String> knobs =
                new HashMap<>(Map.of(TUNED + "bcast_algorithm", "3", TUNED + "bcast_algorithm_segmentsize", "2048"));
        Operation op = call("bcast", 8192, 8);

        assertThat(choice(Library.OPEN_MPI, knobs, op).label())
                .isEqualTo(choice(Library.OPEN_MPI, Map.of(), op).label());
        knobs.putAll(following(RULES));
        assertThat(choice(Library.OPEN_MPI, knobs, op).label()).isEqualTo("pipeline in segments of 2 KiB");
    }

    /** An allgather's rule counts all blocks, the first block serves fewer ranks too, and a leading 0 means octal. */
    @ParameterizedTest
    @CsvSource({
        "allgather,999,6,bruck",
        "allgather,1000,6,ring",
        "bcast,4095,6,binomial",
        "bcast,4096,100,chain in segments of 1 KiB",
        "bcast,4,2,pipeline"
    })
    void aRulesFileIsReadAsOpenMpiReadsIt(String kind, long size, int ranks, String expected) throws IOException {
        assertThat(choice(Library.OPEN_MPI, following(RULES), call(kind, size, ranks))
                        .label())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2 7 1 2 1 0 6 0 0,ends before",
        "1 7 1 2 1 8 6 0 0,drop the whole file",
        "1 7 1 2 1 0 10 0 0,abort",
        "1 7 1 2 1 0 6 0 1K,whole number"
    })
    void aRulesFileThatOpenMpiWouldMisreadIsRefused(String rules, String reason) throws IOException {
        Map<String, String> knobs = following(rules);

        assertThatThrownBy(() -> choice(Library.OPEN_MPI, knobs, call("bcast", 8, 2)))
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "bcast,12288,8,binomial",
        "bcast,12289,7,binomial",
        "bcast,524288,8,scatter_recursive_doubling_allgather",
        "bcast,524289,8,scatter_ring_allgather",
        "bcast,12289,9,scatter_ring_allgather",
        "reduce,2048,8,binomial",
        "reduce,2049,8,reduce_scatter_gather",
        "reduce,4095,4096,binomial",
        "allreduce,8,2,recursive_doubling",
        "allreduce,9,8,reduce_scatter_allgather",
        "allreduce,15,17,recursive_doubling",
        "reduce-scatter,524287,8,recursive_halving",
        "reduce-scatter,524288,8,pairwise",
        "allgather,65535,8,recursive_doubling",
        "allgather,65536,8,ring",
        "allgather,8191,10,brucks",
        "allgather,8192,10,ring",
        "alltoall,256,8,brucks",
        "alltoall,256,7,scattered",
        "alltoall,32768,8,scattered",
        "alltoall,32769,8,pairwise",
        "gather,8,8,binomial",
        "scatter,8,8,binomial"
    })
    void mpichsBuiltInChoice(String kind, long size, int ranks, String expected) {
        assertThat(choice(Library.MPICH, Map.of(), call(kind, size, ranks)).label())
                .isEqualTo(expected);
    }

    @Test
    void mpichReplacesAForcedAlgorithmThatDoesNotFitTheCall() {
        Map<String, String> knobs = Map.of("MPIR_CVAR_ALLGATHER_INTRA_ALGORITHM", "recursive_doubling");

        assertThat(choice(Library.MPICH, knobs, call("allgather", 1 << 20, 8)).label())
                .isEqualTo("recursive_doubling");
        assertThat(choice(Library.MPICH, knobs, call("allgather", 1 << 20, 6)).label())
                .isEqualTo("ring");
    }

    @ParameterizedTest
    @CsvSource({
        "bcast,16,mysync,nosync,single,eager",
        "bcast,17,mysync,nosync,single,rendezvous",
        "bcast,16,nosync,nosync,single,put",
        "gather,16,allsync,mysync,single,eager",
        "gather,17,allsync,mysync,single,put",
        "scatter,17,nosync,nosync,local,rendezvous",
        "alltoall,16,mysync,mysync,single,put",
        "allgather,16,nosync,nosync,local,eager"
    })
    void gasnetChoosesByTheCallersFlags(
            String kind, long size, String entry, String exit, String addresses, String expected) {
        Map<String, String> knobs = Map.of("entry_sync", entry, "exit_sync", exit, "addresses", addresses);

        assertThat(choice(Library.GASNET, knobs, call(kind, size, 8)).label()).isEqualTo(expected);
    }
}
