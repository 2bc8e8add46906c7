package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExampleTest {
    @Test
    void commandsAreFoundInTextAndInShellBlocksUnlessTheyNeedAnotherProgram() {
        String page = """
                Try `./wireplan plan put 8`, or any `wireplan COMMAND`.
                ```sh
                ./wireplan table \\
                  send
                ucx_info -d | ./wireplan import -
                ./wireplan tune --for ucx
                ./wireplan tune --for ucx --dry-run
                ```
                ```console
                $ ./wireplan knobs
                ```
                """;

        assertThat(Example.in(page.lines().toList()))
                .containsExactly(
                        "./wireplan plan put 8", "./wireplan table   send", "./wireplan tune --for ucx --dry-run");
    }
}
