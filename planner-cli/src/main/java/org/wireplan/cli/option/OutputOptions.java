package org.wireplan.cli.option;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Format;
import org.wireplan.cli.output.OutputFile;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import picocli.CommandLine.Option;

/** {@code --output} and {@code --force}. */
public final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            converter = Converters.Output.class,
            description = "The file to write, or - for standard output.")
    private @Nullable Path path;

    @Option(names = "--force", description = "Replace the file if it exists.")
    private boolean force;

    public boolean isGiven() {
        return path != null;
    }

    /** Whether the text goes to a file, which leaves standard output free for an answer. */
    public boolean isFile() {
        return path != null && !path.toString().equals("-");
    }

    /** Whether the text is written. Where it has no file, another format claims standard output for the answer. */
    public boolean writes(Format format) {
        return isFile() || format == Format.TEXT;
    }

    /** Whether an answer is printed: beside a file, or in place of the text. */
    public boolean answers(Format format) {
        return isFile() || format != Format.TEXT;
    }

    /** The file as typed. */
    public String name() {
        return path == null ? "-" : path.toString();
    }

    /** Checks the file now, before slow work, and returns what writes it. Without the flag, that is standard output. */
    public Consumer<String> open(Terminal terminal) {
        return path != null && isFile()
                ? new OutputFile(path, force, terminal.inputs().all())::write
                : terminal::print;
    }

    /** As {@link #open}, for a profile, which may replace the one that it starts from. */
    public Consumer<String> openProfile(Terminal terminal) {
        return path != null && isFile()
                ? new OutputFile(path, force, terminal.inputs().butNamedProfiles())::write
                : terminal::print;
    }

    /** As {@link #open}, for a command that must be told where to write. */
    public Consumer<String> require(Terminal terminal) {
        if (path == null) {
            throw new InputException("-o is missing. Name the file to write, or - for standard output.");
        }
        return open(terminal);
    }

    /** Prints the report that goes with the file: to standard error, if the file takes standard output. */
    public void report(Answer answer, Format format, Terminal terminal) {
        if (isGiven() && !isFile()) {
            terminal.err().print(answer.render(format));
        } else {
            terminal.print(answer, format);
        }
    }
}
