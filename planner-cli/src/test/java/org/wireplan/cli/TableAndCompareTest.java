package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableAndCompareTest {
    @Test
    void aTableLeadsWithItsEnds() {
        assertThat(Cli.run("table put -p textbook").succeeded().prose())
                .startsWith("put: inject/write up to 128 B, then zcopy/write from to protocol")
                .contains("128 B inject/write 129 B and up zcopy/write");
    }

    @Test
    void aFlagThatWouldChangeNothingIsRefused() {
        assertThat(Cli.run("compare ib-edr efa --op atomic --size 64").refusal())
                .contains("works on one element");
        assertThat(Cli.run("table put --robust --goal local").refusal()).contains("cannot go with --goal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"send", "accumulate", "put --robust", "put --over block --size 1MiB"})
    void rangesLeaveNoGap(String question) {
        JsonNode ranges = ask("table " + question + " -p textbook").get("ranges");
        assertThat(ranges.size()).isGreaterThan(1);
        for (int i = 1; i < ranges.size(); i++) {
            assertThat(ranges.get(i).get("from").asLong())
                    .isEqualTo(ranges.get(i - 1).get("to").asLong() + 1);
            assertThat(ranges.get(i).get("protocol").asText())
                    .startsWith(ranges.get(i).get("family").asText() + "/");
        }
    }

    @Test
    void oneProfileWithSetIsComparedWithItselfUnchanged() {
        JsonNode comparison = ask("compare textbook --set link.latency=2us --op put --size 64");
        assertThat(comparison.get("profiles")).map(JsonNode::asText).containsExactly("textbook", "textbook*");
        assertThat(comparison.at("/rows/0/results/0/time_ns").asDouble()).isEqualTo(2169.6);
        assertThat(comparison.at("/rows/0/results/1/time_ns").asDouble()).isEqualTo(4169.6);
    }

    @Test
    void theLeadChangesWhereBandwidthMakesUpForLatency() {
        JsonNode changes = ask("compare textbook --set link.latency=2us --set link.bandwidth=20GB/s --op put")
                .get("lead_changes");
        // 2,000 ns more latency, at 0.05 ns less for each byte.
        assertThat(changes).hasSize(1);
        assertThat(changes.at("/0/size").asLong()).isCloseTo(40_000, within(1L));
        assertThat(changes.at("/0/to").asText()).isEqualTo("textbook*");
    }

    @Test
    void pinsApplyOnAllSidesOrOnNoneAndTheAnswerSaysWhich() {
        String pinned = "compare textbook --op put --size 64 --set 'thresholds=[{op: put, from: 1 B, use: am}]'";
        assertThat(Cli.run(pinned).prose()).contains("thresholds are ignored").doesNotContain("am/short");
        assertThat(Cli.run(pinned + " --pins").prose()).contains("force the choice on all sides", "am/short");
    }

    @Test
    void manyMachinesStillFitAHundredColumns() {
        String text = Cli.run("compare ib-edr ib-hdr ib-ndr roce-100g efa bgq shm tcp-10g --op send --size 8,1M")
                .succeeded()
                .out();
        assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    }

    @Test
    void aProfileNamedLikeAFormulaStaysTextInCsv() {
        assertThat(Cli.piping("extends: textbook\nname: '=1+1'\n", "compare shm - --op put --size 64 --format csv")
                        .out())
                .contains("put,64,'=1+1,inject/write,inject,2169.6,");
    }

    private static JsonNode ask(String question) {
        return Cli.run(question + " --format json").succeeded().json();
    }
}
