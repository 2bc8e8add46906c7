package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFaultsTest {
    private static final String PUT = "run put 4KiB -p textbook ";

    @Test
    void rareStallsShowAtThe99thPercentileAndNotAtTheMedian() {
        JsonNode chosen = Cli.run(PUT + "--repeat 400 --stalls 4% --stall-time 7us --format json")
                .succeeded()
                .json()
                .at("/percentiles/0");
        assertThat(chosen.get("p50_ns").asDouble()).isCloseTo(2959.6, within(0.01));
        assertThat(chosen.get("p99_ns").asDouble()).isCloseTo(2959.6 + 7000, within(0.01));
    }

    @Test
    void repeatsThatAreAllAbortedFailTheRun() {
        Cli run = Cli.run("run put 4KiB --failures 100% --repeat 3 --format json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json().get("verified").asBoolean()).isFalse();
        assertThat(run.json().at("/problems/0").asText()).contains("Every run", "aborted");
    }

    @Test
    void aProtocolOfManyDescriptorsLosesTheTailToOneOfFew() {
        // Four writes are hit by a stall in 1.8% of runs, and one in 0.45%.
        JsonNode answer = Cli.run("run put 2KiB --origin-layout 512:1024 -p textbook --set nic.iov.origin=1"
                        + " --set host.copy.bandwidth=4GB/s --repeat 3000 --stalls 0.45% --format json")
                .succeeded()
                .json();
        assertThat(answer.get("protocol").asText()).isEqualTo("iov/write");
        assertThat(answer.get("still_best_at_p99").asBoolean()).isFalse();
        assertThat(answer.get("best_at_p99").asText()).isEqualTo("pack/write");
    }

    @Test
    void withoutFaultsTheChoiceIsStillBest() {
        assertThat(Cli.run(PUT + "--repeat 3").succeeded().prose())
                .contains("zcopy/write is still best", "every run takes the same time");
    }

    @Test
    void aFailedCompletionFailsOneRunButIsOnlyCountedAmongRepeats() {
        Cli once = Cli.run(PUT + "--failures 100%");
        assertThat(once.status()).isOne();
        assertThat(once.prose()).contains("completed with an error");
        JsonNode answer =
                Cli.run(PUT + "--failures 100% --repeat 5 --format json").json();
        assertThat(answer.at("/percentiles/0/aborted").asInt()).isEqualTo(5);
        assertThat(answer.get("best_at_p99").asText()).startsWith("am/");
    }

    @Test
    void aTraceIsTheSameForASeedAndReplacesAFileOnlyWithForce(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("put.json");
        String line = PUT + "--jitter 20% --seed 9 --trace";
        Cli.run(line, file).succeeded();
        assertThat(Cli.run(line, "-").succeeded().out()).isEqualTo(Files.readString(file));
        assertThat(Cli.run(line, file).refusal()).contains("--force");
        Cli.run(PUT + "--force --trace", file).succeeded();
        assertThat(Cli.run(line, "-").out()).isNotEqualTo(Files.readString(file));
    }

    @Test
    void theTimelineHasARowForEachCpuAndNicThatWorks() {
        // A column is 41.1 ns: the post takes 100, the write runs from 500 to 910, and the poll takes the last 50.
        assertThat(Cli.run(PUT).out())
                .contains("rank 0 CPU    ppp" + ".".repeat(67) + "oo")
                .contains("node 0 NIC 0  " + ".".repeat(12) + "=".repeat(11) + ".");
    }

    @Test
    void badFaultsAreRefusedByTheirFlag() {
        assertThat(Cli.run(PUT + "--stalls 150%").refusal()).contains("--stalls");
        assertThat(Cli.run(PUT + "--stall-time 1us").refusal()).contains("needs --stalls");
        assertThat(Cli.run(PUT + "--repeat 0").refusal()).contains("--repeat");
    }
}
