package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanCommandTest {
    private static final String FRESH_PUT = "plan put 4KiB --reuse 1 -p textbook";

    @Test
    void theAnswerComesFirstAndItsReasonsAfterIt() {
        assertThat(Cli.run(FRESH_PUT).succeeded().out())
                .startsWith("""
                        pack/write  3.17 us   bcopy into a bounce buffer, then RDMA write

                          protocol                  time  vs best  bottleneck        needs
                          pack/write             3.17 us           latency 63%
                          am/medium              3.85 us    1.21x  latency 52%       target
                          zcopy/write            8.37 us    2.64x  registration 65%
                        """)
                .contains("""

                        where the time goes
                          copy     215 ns  6.8%
                          post     100 ns  3.2%
                          fetch    400 ns   13%
                          wire     410 ns   13%
                          latency    2 us   63%
                          poll      50 ns  1.6%
                        """)
                .contains("\nnot usable\n  inject/write         4 KiB is over nic.inject_limit (128 B)\n")
                .contains("\nProfile: textbook.\nEvidence: predicted, not measured.");
    }

    @Test
    void aRefusalLeadsWithItsCause() {
        assertThat(Cli.run("plan put 1M --origin-memory gpu").prose())
                .startsWith("No protocol can carry this put. The profile has no gpu section. Add one with --with a100");
        assertThat(Cli.run("plan send 8 -p textbook --set am=null").prose())
                .startsWith("No protocol can carry this send. The commonest reason: the profile has no am.");
        assertThat(Cli.run("plan put 1M -p textbook --protocol inject").prose())
                .startsWith("The protocol asked for cannot carry this put. inject/write: 1 MiB is over");
    }

    @Test
    void aDecimalSizeIsEchoedInBytes() {
        assertThat(Cli.run("plan put 64kb").out()).contains("Size: 64000 B.");
        assertThat(Cli.run("plan put 64k").out()).doesNotContain("Size:");
    }

    @Test
    void anotherCommandsFlagPointsToThisOnes() {
        assertThat(Cli.run("plan put --size 8").refusal()).contains("It takes SIZE with no flag.");
        assertThat(Cli.run("audit --for ucx").refusal()).contains("Did you mean --policy?");
    }

    @Test
    void inJsonTheCandidatesAreRankedAndEachBreakdownAddsUp() {
        JsonNode plan = Cli.run(FRESH_PUT + " --format json").json();
        assertThat(plan.get("best")).isEqualTo(plan.at("/candidates/0"));
        assertThat(plan.at("/best/time_ns").asDouble()).isEqualTo(3174.4);
        assertThat(plan.at("/rejected/0").fieldNames()).toIterable().containsExactly("protocol", "family", "reason");
        double before = 0;
        for (JsonNode candidate : plan.get("candidates")) {
            double sum = candidate.get("breakdown").findValues("time_ns").stream()
                    .mapToDouble(JsonNode::asDouble)
                    .sum();
            assertThat(candidate.get("time_ns").asDouble())
                    .isCloseTo(sum, within(1e-6))
                    .isGreaterThanOrEqualTo(before);
            before = candidate.get("time_ns").asDouble();
        }
    }

    @Test
    void csvIsOnlyTheTableAndMarkdownIsTheWholeAnswer() {
        Cli csv = Cli.run("plan put 4KiB --format csv");
        assertThat(csv.out()).startsWith("protocol,family,time_ns,").doesNotContain("Profile");
        assertThat(csv.err()).contains("ib-edr (the default");
        assertThat(Cli.run(FRESH_PUT + " --format markdown").out())
                .contains("| am/medium | 3.85 us | 1.21x | latency 52% | target |\n", "### not usable\n");
    }

    @Test
    void aStreamHasItsMessageRateAndBandwidth() {
        Cli run = Cli.run("plan put 1MiB --goal throughput --protocol zcopy/write -p textbook");
        // The wire binds: 104,857.6 ns for each.
        assertThat(run.prose()).contains("a message rate of 9540/s, and 10 GB/s");
    }

    @Test
    void aLayoutFixesTheSizeAndGetsAVerdictOnPackingByHand() {
        String face = "plan put --origin-layout subarray:64x64x64:64x64x1 -p textbook";
        assertThat(Cli.run(face + " --format json").json().get("size").asLong()).isEqualTo(64 * 64 * 8);
        assertThat(Cli.run(face).prose()).contains("Pack by hand? No");
        assertThat(Cli.run(face + " --set host.copy.per_block=100ns --set host.copy.per_block_by_hand=1ns")
                        .prose())
                .contains("Pack by hand? Yes");
    }

    @Test
    void aPinSaysWhatItCosts() {
        assertThat(Cli.run(FRESH_PUT + " --set 'thresholds=[{op: put, from: 1 KiB, use: zcopy}]'")
                        .prose())
                .startsWith("zcopy/write 8.37 us")
                .contains("2.64 times as long as pack/write");
    }

    @Test
    void withNoLegalProtocolTheAnswerIsNoWithTheReasons() {
        Cli run = Cli.run("plan put 4KiB --protocol inject/write -p textbook --format json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json().get("best").isNull()).isTrue();
        assertThat(Cli.run("plan put 1 --origin-memory gpu -p textbook").status())
                .isEqualTo(1);
    }

    @Test
    void thereIsColourOnATerminalOnlyAndNoColorTurnsItOff() {
        assertThat(Cli.onTerminal(Map.of(), FRESH_PUT).out()).contains("\033[");
        assertThat(Cli.onTerminal(Map.of(), FRESH_PUT + " --format json").out()).doesNotContain("\033");
        assertThat(Cli.onTerminal(Map.of("NO_COLOR", "1"), FRESH_PUT).out())
                .isEqualTo(Cli.run(FRESH_PUT).out())
                .doesNotContain("\033");
    }

    @Test
    void everyCommandHasHelpThatFitsAHundredColumns() {
        assertThat(Cli.run("--help").succeeded().out().lines()).allMatch(line -> line.length() <= 100);
        for (String name : Commands.names()) {
            String help = Cli.run(name + " --help").succeeded().out();
            assertThat(help).startsWith("Usage: wireplan " + name);
            assertThat(help.lines()).allMatch(line -> line.length() <= 100);
        }
    }
}
