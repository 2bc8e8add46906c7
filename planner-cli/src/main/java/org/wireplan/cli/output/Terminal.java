package org.wireplan.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.words.ShellWords;

/**
 * What a command was started with, and where it reads and writes. Results go to standard output and everything else to
 * standard error, both in UTF-8.
 *
 * @param outIsTerminal only the launcher can tell, since Java 17 cannot ask about one stream
 */
public record Terminal(
        List<String> arguments,
        Map<String, String> environment,
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean outIsTerminal,
        boolean errIsTerminal,
        InputFiles inputs,
        StatusLine status) {

    /** For a command that has no input files yet. */
    public static Terminal of(
            List<String> arguments,
            Map<String, String> environment,
            InputStream in,
            OutputStream out,
            PrintStream err,
            boolean outIsTerminal,
            boolean errIsTerminal) {
        return new Terminal(
                arguments,
                environment,
                in,
                out,
                err,
                outIsTerminal,
                errIsTerminal,
                InputFiles.NONE,
                new StatusLine(err, errIsTerminal && !isDumb(environment)));
    }

    public static Terminal system(List<String> arguments) {
        return of(
                arguments,
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("wireplan.terminal.out"),
                Boolean.getBoolean("wireplan.terminal.err"));
    }

    public Terminal reading(InputFiles files) {
        return new Terminal(arguments, environment, in, out, err, outIsTerminal, errIsTerminal, files, status);
    }

    /** How to call this program from the user's shell: the launcher knows whether it is on the path. */
    public String program() {
        return environment.getOrDefault("WIREPLAN_COMMAND", "wireplan");
    }

    /** The command being run, as one could type it again. */
    public String commandLine() {
        return "wireplan " + ShellWords.line(arguments);
    }

    public boolean hasColour() {
        return outIsTerminal && allowsColour();
    }

    /** A file, or standard input for {@code -}. */
    public TextFile read(String file) {
        try {
            return file.equals("-")
                    ? status.suspendedFor(() -> TextFile.read("standard input", in))
                    : TextFile.read(Path.of(file));
        } catch (InvalidPathException e) {
            throw new InputException("\"" + file + "\" is not a file name: " + e.getReason() + ".");
        }
    }

    /** A result, exactly as given. */
    public void print(String text) {
        status.close();
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            // A reader such as head may stop listening once it has enough.
            if (!"Broken pipe".equals(e.getMessage())) {
                throw new InputException("Standard output cannot be written: " + e.getMessage() + ".");
            }
        }
    }

    public void print(Answer answer, Format format) {
        print(answer.render(format, hasColour()));
        if (format == Format.CSV) {
            answer.notes().forEach(this::note);
        }
    }

    /** A message that is not the result. */
    public void note(String text) {
        text.lines().forEach(line -> tell(line, Cell.Tone.PLAIN));
    }

    public void error(String problem) {
        tell(problem, Cell.Tone.BAD);
    }

    /** Reports a fault of the program's own, with its stack trace only if {@code WIREPLAN_DEBUG} is set. */
    public void fault(Throwable fault) {
        error("Wireplan failed, through no fault of the input: "
                + (fault.getMessage() == null ? fault.getClass().getSimpleName() : fault.getMessage()));
        if (environment.containsKey("WIREPLAN_DEBUG")) {
            fault.printStackTrace(err);
        } else {
            note("Please report it, with what the same command prints when WIREPLAN_DEBUG=1 is set.");
        }
    }

    /** Use it in a try-with-resources. */
    public Progress progress(String task) {
        return new Progress(task, status);
    }

    private void tell(String text, Cell.Tone tone) {
        Ink ink = new Ink(errIsTerminal && allowsColour());
        String indent = "";
        for (String line : Lines.wrap(text, text.length() <= Lines.WIDTH ? Lines.WIDTH : Lines.WIDTH - 2)) {
            status.print(indent + ink.in(tone, line) + "\n");
            indent = "  ";
        }
    }

    private boolean allowsColour() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && !isDumb(environment);
    }

    private static boolean isDumb(Map<String, String> environment) {
        return "dumb".equals(environment.get("TERM"));
    }
}
