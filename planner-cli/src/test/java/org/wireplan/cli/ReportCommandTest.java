package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    private static JsonNode data(String html) throws IOException {
        Matcher json =
                Pattern.compile("type=\"application/json\">(.*?)</script>").matcher(html);
        assertThat(json.find()).isTrue();
        return new ObjectMapper().readTree(json.group(1)).path("report");
    }

    @Test
    void noNameCanEndTheElementThatHoldsTheData() throws IOException {
        String html = Cli.piping("{format: 1, name: '</script><b>x', extends: textbook}", "report - --op atomic -o -")
                .succeeded()
                .out();
        assertThat(html).doesNotContain("<b>");
        assertThat(data(html).at("/machines/0/name").asText()).isEqualTo("</script><b>x");
    }

    @Test
    void thePageHoldsWhatPlanAndRunSayAndTheCommandThatMadeIt() throws IOException {
        JsonNode page =
                data(Cli.run("report -p textbook --op cswap -o -").succeeded().out());
        JsonNode run = Cli.run("run cswap -p textbook --format json").json();
        assertThat(page.path("command").asText()).isEqualTo("wireplan report -p textbook --op cswap -o -");
        assertThat(page.at("/machines/0/views/0/stops/0/candidates/0/time")).isEqualTo(run.path("predicted_ns"));
        assertThat(page.at("/machines/0/views/0/simulated/runs/0/time")).isEqualTo(run.path("executed_ns"));
    }

    @Test
    void allBadInputIsReportedAtOnceAndNothingIsReplaced(@TempDir Path folder) throws IOException {
        Path old = Files.writeString(folder.resolve("old.html"), "mine");
        assertThat(Cli.run("report ib-edx -o", old, "-m", folder.resolve("gone.log"))
                        .refusal())
                .contains("--force", "ib-edr", "gone.log");
        assertThat(old).hasContent("mine");
        assertThat(Cli.run("report").refusal()).contains("-o is missing");
    }

    @Test
    void severalMachinesGetAVerdictAndNoSharesOfAGapNearZero() throws IOException {
        JsonNode page = data(Cli.run(
                        "report textbook textbook --set 2:link.latency=1.1us --set 2:nic.fetch=201ns --op get --no-run -o -")
                .succeeded()
                .out());

        assertThat(page.at("/verdict/0").asText()).startsWith("textbook").contains("is fastest in");
        assertThat(page.findValues("fraction"))
                .isNotEmpty()
                .anyMatch(JsonNode::isNull)
                .allMatch(share -> Math.abs(share.asDouble()) <= 2);
    }
}
