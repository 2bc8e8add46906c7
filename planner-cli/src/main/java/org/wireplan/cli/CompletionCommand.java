package org.wireplan.cli;

import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = {"Print the completion script for bash and zsh.", "Load it with: source <(wireplan completion)"})
final class CompletionCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh. The script is the same.")
    private String shell = "bash";

    @Override
    public Exit run(Terminal terminal) {
        if (!shell.equalsIgnoreCase("bash") && !shell.equalsIgnoreCase("zsh")) {
            throw new InputException("There is completion for bash and zsh, not for \"" + shell + "\".");
        }
        terminal.print(AutoComplete.bash("wireplan", Commands.wholeModel()));
        return Exit.DONE;
    }
}
