package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.output.Terminal;

/** One run of the command, in this process: {@code Cli.run("plan put 4KiB -p", file).succeeded().out()}. */
record Cli(int status, String out, String err) {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    /** {@code line} is split at spaces, except within single quotes. Each of {@code more} is one further argument. */
    static Cli run(String line, Object... more) {
        return piping("", line, more);
    }

    static Cli piping(String input, String line, Object... more) {
        return start(words(line, more), Map.of(), input, false);
    }

    static Cli onTerminal(Map<String, String> environment, String line) {
        return start(words(line), environment, "", true);
    }

    Cli succeeded() {
        assertThat(status).as(out + err).isZero();
        return this;
    }

    /** The errors of a run that must have been refused as bad input, with wrapped lines joined. */
    String refusal() {
        assertThat(status).as(out + err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("Exception", "\tat ");
        return err.replace("\n  ", " ");
    }

    /** Standard output with each run of white space as one space, for finding a phrase wherever it was wrapped. */
    String prose() {
        return out.replaceAll("\\s+", " ");
    }

    JsonNode json() {
        assertThat(out).as(err).isNotEmpty();
        try {
            return new ObjectMapper().readTree(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not JSON: " + out + err, e);
        }
    }

    private static List<String> words(String line, Object... more) {
        List<String> words = new ArrayList<>();
        WORD.matcher(line).results().forEach(word -> words.add(word.group(word.group(1) == null ? 0 : 1)));
        for (Object word : more) {
            words.add(word.toString());
        }
        return words;
    }

    private static Cli start(List<String> words, Map<String, String> environment, String input, boolean isTerminal) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Exit exit = Main.run(Terminal.of(
                words,
                environment.isEmpty() ? Map.of("WIREPLAN_DEBUG", "1") : environment,
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                isTerminal,
                isTerminal));
        return new Cli(exit.status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
