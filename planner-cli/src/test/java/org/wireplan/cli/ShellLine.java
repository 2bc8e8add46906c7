package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.output.Terminal;

/** Runs a line as a shell would, in this process. It knows quotes, comments, {@code |}, a last {@code >}, and no more. */
final class ShellLine {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    private ShellLine() {}

    /** How the last command ended, and what a user would see: both streams, in the order of their writing. */
    record Screen(Exit exit, List<String> lines) {}

    static Screen run(String line) throws IOException {
        List<String> words = WORD.matcher(line)
                .results()
                .map(word -> word.group())
                .takeWhile(word -> !word.startsWith("#"))
                .toList();
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        byte[] piped = {};
        while (words.contains("|")) {
            int bar = words.indexOf("|");
            piped = captured(words.subList(0, bar), piped, screen);
            words = words.subList(bar + 1, words.size());
        }
        int arrow = words.indexOf(">");
        Exit exit = Exit.DONE;
        if (arrow < 0) {
            exit = start(words, piped, screen, screen);
        } else {
            Files.write(Path.of(words.get(arrow + 1)), captured(words.subList(0, arrow), piped, screen));
        }
        return new Screen(exit, screen.toString(UTF_8).stripTrailing().lines().toList());
    }

    private static byte[] captured(List<String> words, byte[] in, ByteArrayOutputStream err) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(start(words, in, out, err)).as("%s: %s", words, err).isEqualTo(Exit.DONE);
        return out.toByteArray();
    }

    private static Exit start(List<String> words, byte[] in, ByteArrayOutputStream out, ByteArrayOutputStream err) {
        assertThat(words.get(0))
                .as("%s: a command that needs another program belongs in an sh block", words)
                .isEqualTo("./wireplan");
        List<String> arguments = new ArrayList<>();
        for (String word : words.subList(1, words.size())) {
            arguments.add(QUOTED.matcher(word).replaceAll("$1$2"));
        }
        Exit exit = Main.run(Terminal.of(
                arguments,
                Map.of(),
                new ByteArrayInputStream(in),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false));
        assertThat(exit).as("%s: %s", words, err.toString(UTF_8)).isNotEqualTo(Exit.FAULT);
        return exit;
    }
}
