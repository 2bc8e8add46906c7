package org.wireplan.cli;

import java.lang.module.ModuleDescriptor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.output.InputFiles;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/** The {@code wireplan} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        prepare();
        System.exit(run(Terminal.system(List.of(args))).status);
    }

    static void prepare() {
        Locale.setDefault(Locale.ROOT);
        // picocli would otherwise load Groovy's, java.sql's and java.time's classes at every start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    }

    static Exit run(Terminal terminal) {
        try {
            return dispatch(terminal.arguments(), terminal);
        } catch (InputException e) {
            e.problems().forEach(terminal::error);
            return Exit.BAD_INPUT;
        } catch (OutOfMemoryError e) {
            terminal.error("There is not enough memory for this. Ask for less, or give Java more, as in "
                    + "WIREPLAN_JAVA_OPTS=-Xmx8g.");
            return Exit.BAD_INPUT;
        } catch (RuntimeException | StackOverflowError e) {
            terminal.fault(e);
            return Exit.FAULT;
        }
    }

    static String version() {
        return Optional.ofNullable(Main.class.getModule().getDescriptor())
                .flatMap(ModuleDescriptor::rawVersion)
                .or(() -> Optional.ofNullable(Main.class.getPackage().getImplementationVersion()))
                .orElse("(unpackaged)");
    }

    private static Exit dispatch(List<String> args, Terminal terminal) {
        if (args.isEmpty()) {
            terminal.note(Overview.text().stripTrailing());
            return Exit.BAD_INPUT;
        }
        List<String> rest = new ArrayList<>(args.subList(1, args.size()));
        switch (args.get(0)) {
            case "--version", "-V" -> terminal.print("wireplan " + version() + "\n");
            case "--help", "-h", "help" -> {
                if (!rest.isEmpty()) {
                    rest.add("--help");
                    return dispatch(rest, terminal);
                }
                terminal.print(Overview.text());
            }
            default -> {
                return execute(Commands.model(args.get(0)), rest, terminal);
            }
        }
        return Exit.DONE;
    }

    private static Exit execute(CommandLine model, List<String> args, Terminal terminal) {
        ParseResult parsed = model.parseArgs(args.toArray(new String[0]));
        List<CommandLine> path = parsed.asCommandLineList();
        CommandLine leaf = path.get(path.size() - 1);
        if (parsed.isUsageHelpRequested() || leaf.isUsageHelpRequested()) {
            terminal.print(leaf.getUsageMessage(terminal.hasColour() ? Ansi.ON : Ansi.OFF) + "\nExamples:\n");
            Examples.of(leaf.getCommandSpec().qualifiedName()).forEach(line -> terminal.print("  " + line + "\n"));
            return Exit.DONE;
        }
        UsageErrors.check(parsed);
        terminal.status().count(model.getCommandName());
        try {
            return leaf.<Subcommand>getCommand().run(terminal.reading(inputs(leaf)));
        } finally {
            terminal.status().close();
        }
    }

    /** Whatever takes a FILE or a LAYOUT is an input, but for the outputs, which are paths. */
    private static InputFiles inputs(CommandLine command) {
        List<String> profiles = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (ArgSpec arg : command.getCommandSpec().args()) {
            if (arg.paramLabel().equals("LAYOUT")) {
                arg.originalStringValues()
                        .forEach(text -> others.add(text.replaceAll("(?i)^list:|,(?:offset|length)=.*", "")));
            } else if (arg.paramLabel().equals("PATH")
                    || (arg.paramLabel().contains("FILE") && arg.type() != Path.class)) {
                (arg.paramLabel().contains("NAME") ? profiles : others).addAll(arg.originalStringValues());
            }
        }
        return new InputFiles(profiles, others);
    }
}
