package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    static Stream<String> commands() {
        return Stream.concat(
                Commands.names().stream(),
                Commands.model("profiles").getSubcommands().keySet().stream().map(name -> "profiles " + name));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpEndsWithExamplesThatTheCommandTakes(String command) throws IOException {
        List<String> help = ShellLine.run("./wireplan " + command + " --help").lines();
        List<String> examples = help.subList(help.indexOf("Examples:") + 1, help.size());

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            assertThat(example).startsWith("  wireplan " + command);
            List<String> words =
                    List.of(example.strip().replaceAll("'[^']*'", "quoted").split(" ", -1));
            UsageErrors.check(Commands.model(words.get(1))
                    .parseArgs(words.subList(2, words.size()).toArray(new String[0])));
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "plan put 8 | a put is a round trip",
                "plan put 8 --goal delivery | a put is one way",
                "plan send 8 | a send is one way",
                "plan get 8 --goal delivery | a get is a round trip",
                "plan put 8 --goal local | local completion",
                "run atomic | an atomic is a round trip",
                "compare textbook efa --op put,send --size 8 | a send is one way",
                "sensitivity get 8 | a get is a round trip",
                "plan allreduce 8 | slowest rank",
                "run put 8 --goal throughput | per operation in a long stream"
            })
    void aTimeSaysWhatItCovers(String command, String label) throws IOException {
        assertThat(String.join(" ", ShellLine.run("./wireplan " + command).lines()))
                .contains(label);
    }
}
