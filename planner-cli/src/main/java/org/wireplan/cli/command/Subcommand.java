package org.wireplan.cli.command;

import org.wireplan.cli.output.Terminal;

/** A command whose flags have been parsed. */
public interface Subcommand {
    Exit run(Terminal terminal);
}
