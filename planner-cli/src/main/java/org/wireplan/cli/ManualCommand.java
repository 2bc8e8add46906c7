package org.wireplan.cli;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.output.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes roff itself, since picocli's own generator needs Asciidoctor to finish the job. */
@Command(description = {"Print the man page.", "Read it with: wireplan manual | man -l -"})
final class ManualCommand implements Subcommand {
    private static final String CLOSING = """
            .SH EXIT STATUS
            0 when done; 1 when the answer is no, as with no legal protocol or a failed validation;
            2 for bad usage or input; 70 for a fault in Wireplan itself.
            .SH ENVIRONMENT
            .TP
            .B JAVA_HOME
            The Java to run on, 17 or later, unless Wireplan came with its own. Otherwise that of PATH.
            .TP
            .B NO_COLOR
            Turns colour off. There is colour on a terminal only.
            .TP
            .B WIREPLAN_JAVA_OPTS
            More flags for the JVM.
            .TP
            .B WIREPLAN_DEBUG
            Adds the stack trace to the report of a fault.
            """;

    private final StringBuilder page = new StringBuilder();

    @Override
    public Exit run(Terminal terminal) {
        page.append(".TH WIREPLAN 1 \"\" \"wireplan " + Main.version() + "\"\n.nh\n.ad l\n")
                .append(".SH NAME\nwireplan \\- predict, choose and tune communication protocols\n")
                .append(".SH SYNOPSIS\n.B wireplan\n.I COMMAND\n.RI [ OPTIONS ]\n")
                .append(".SH DESCRIPTION\n" + Overview.PURPOSE + "\n.SH COMMANDS\n");
        describeCommandsOf(Commands.wholeModel().getCommandSpec());
        terminal.print(page + CLOSING);
        return Exit.DONE;
    }

    private void describeCommandsOf(CommandSpec parent) {
        parent.subcommands().values().stream().distinct().forEach(line -> describe(line.getCommandSpec()));
    }

    private void describe(CommandSpec command) {
        List<String> synopsis = new ArrayList<>(List.of(command.qualifiedName()));
        command.positionalParameters().forEach(parameter -> synopsis.add(parameter.paramLabel()));
        page.append(".SS " + escape(String.join(" ", synopsis)) + "\n");
        paragraph(command.usageMessage().description());
        command.positionalParameters().forEach(parameter -> item(parameter.paramLabel(), parameter));
        for (OptionSpec option : command.options()) {
            if (!option.usageHelp() && !option.hidden()) {
                String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
                item(String.join(", ", option.names()) + value, option);
            }
        }
        if (command.subcommands().isEmpty()) {
            page.append(".PP\nExamples:\n");
            Examples.of(command.qualifiedName()).forEach(line -> page.append(".br\n" + escape(line) + "\n"));
        }
        describeCommandsOf(command);
    }

    private void item(String name, ArgSpec arg) {
        page.append(".TP\n.B " + escape(name) + "\n");
        paragraph(arg.description());
    }

    private void paragraph(String[] lines) {
        page.append("\\&" + escape(String.join(" ", lines).replace("%n", " ").replace("%%", "%")) + "\n");
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq");
    }
}
