package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.cli.output.Charts;

class ExplanationsTest {
    private static final String WHAT_IF =
            "compare textbook --set link.latency=1.5us --set link.bandwidth=5GB/s --op put --size 100000";

    @Test
    void aWhatIfIsExplainedInEveryFormat() {
        // 100,000 B at half the bandwidth take 10 us more, and two crossings of the link 1 us more.
        assertThat(Cli.run(WHAT_IF).succeeded().prose()).contains("91% of the gap is link.bandwidth");
        assertThat(Cli.run(WHAT_IF, "--format=markdown").out()).contains("91% of the gap is link.bandwidth");
        assertThat(Cli.run(WHAT_IF, "--format=csv").out()).contains("cause,cause_share", ",link.bandwidth,0.909");
        JsonNode shares = Cli.run(WHAT_IF, "--format=json").json().at("/rows/0/results/1/shares");
        assertThat(shares)
                .extracting(share -> Math.round(share.path("time_ns").asDouble()))
                .containsExactly(10_000L, 1000L);
    }

    @Test
    void thePrintedSharesAddUpToThePrintedDifference() {
        JsonNode rows = Cli.run("compare ib-edr efa --op send,fetch-atomic --size 8,64K --format json")
                .json()
                .path("rows");
        assertThat(rows).hasSize(3).allSatisfy(row -> {
            double sum = row.at("/results/1/shares").findValues("time_ns").stream()
                    .mapToDouble(JsonNode::asDouble)
                    .sum();
            double gap = row.at("/results/1/time_ns").asDouble()
                    - row.at("/results/0/time_ns").asDouble();
            assertThat(sum).isNotZero().isCloseTo(gap, within(1e-6));
        });
    }

    @Test
    void setChangesEverySideUnlessItNamesOne() {
        String line = "compare textbook ib-edr --op atomic --format json --set";
        assertThat(Cli.run(line, "link.latency=3us").json().path("profiles"))
                .hasToString("[\"textbook*\",\"ib-edr*\"]");
        assertThat(Cli.run(line, "1:link.latency=3us").json().path("profiles"))
                .hasToString("[\"textbook*\",\"ib-edr\"]");
        assertThat(Cli.run(line, "ib-edr:link.latency=3us").json().path("profiles"))
                .hasToString("[\"textbook\",\"ib-edr*\"]");
        assertThat(Cli.run(line, "ib-edx:link.latency=3us").refusal()).contains("Did you mean ib-edr?");
    }

    @Test
    void capabilitiesAndThresholdsThatDifferAreListed() {
        assertThat(Cli.run("compare textbook --set nic.read=false --set nic.inject_limit=64 --op put")
                        .prose())
                .contains("nic.read true false", "put inject/write zcopy/write 129 B 65 B");
    }

    @Test
    void aGapThatEstimatesCouldReverseIsNotCalled() {
        // The first side's latency of 1 us is an estimate, so it might be the longer one.
        assertThat(Cli.run("compare textbook --op atomic --set link.latency=1.05us")
                        .prose())
                .contains("Too close to call: the estimates of link.latency");
        assertThat(Cli.run("compare textbook --op atomic --set link.latency=2us")
                        .prose())
                .doesNotContain("close to call");
    }

    @Test
    void aNameThatLooksLikeAFormulaStaysTextInCsv() {
        String csv = Cli.piping(
                        "{format: 1, name: '=1+1', extends: textbook}", "compare textbook - --op atomic --format csv")
                .succeeded()
                .out();
        assertThat(csv).contains("'=1+1").doesNotContainPattern("(?m)(^|,)\"?=");
    }

    @Test
    void sensitivityNamesTheValueMostWorthImproving() {
        JsonNode answer = Cli.run("sensitivity put 1000000 -p textbook --format json")
                .succeeded()
                .json();
        assertThat(answer.at("/parameters/0/key").asText()).isEqualTo("link.bandwidth");
        // The wire takes 100 us at 10 GB/s, and half of that is saved.
        assertThat(answer.at("/parameters/0/saving").asDouble()
                        * answer.path("time_ns").asDouble())
                .isCloseTo(50_000, within(1e-3));
        assertThat(Cli.run("sensitivity put 8 -p textbook --target-memory gpu").status())
                .isEqualTo(1);
    }

    @Test
    void aWorkloadRanksMachinesAndHasCausesAndSensitivitiesToo() {
        String sizes = "size,count\n8,1\n";
        JsonNode machines = Cli.piping(
                        sizes, "compare textbook textbook --set 1:link.latency=9us --workload - --format json")
                .json()
                .path("machines");
        assertThat(machines.findValuesAsText("rank")).containsExactly("2", "1");
        assertThat(machines.at("/1/cause").asText()).isEqualTo("link.latency");
        assertThat(machines.at("/1/cause_share").asDouble()).isCloseTo(1, within(1e-9));
        assertThat(Cli.piping(sizes, "sensitivity -p textbook --workload -")
                        .succeeded()
                        .out())
                .startsWith("link.latency is most worth improving");
    }

    @Test
    void sensitivitySaysWhenAChoiceHangsOnAnEstimate() {
        assertThat(Cli.run("sensitivity put 4KiB --reuse 24 -p textbook").prose())
                .contains("The choice is sensitive to an estimate");
        assertThat(Cli.run("sensitivity put 8 -p textbook").prose()).contains("is sensitive to no estimate");
    }

    @Test
    void chartsAreLogarithmic() {
        assertThat(Charts.balance(2, 4)).isEqualTo("·····█████|··········");
        assertThat(Charts.balance(0.25, 4)).isEqualTo("··········|██████████");
        assertThat(Charts.strips(List.of(new Charts.Stretch(0, "a"), new Charts.Stretch(4096, "b"))))
                .containsExactly(
                        "a  " + "█".repeat(30) + "·".repeat(30),
                        "b  " + "·".repeat(30) + "█".repeat(30),
                        "   |1 B      |16 B     |256 B    |4 KiB    |64 KiB   |1 MiB");
    }
}
