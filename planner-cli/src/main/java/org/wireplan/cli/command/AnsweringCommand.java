package org.wireplan.cli.command;

import org.wireplan.cli.output.Format;
import picocli.CommandLine.Option;

/** A command that takes {@code --format}. */
public abstract class AnsweringCommand implements Subcommand {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            order = 1,
            description = "text, json, csv or markdown. Default: text.")
    protected Format format = Format.TEXT;
}
