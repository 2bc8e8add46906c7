/**
 * Start-up and help. The commands, in the packages beneath, parse, call the library and print; they decide nothing.
 *
 * <p>A command is a class with picocli's {@code @Command} that implements {@code Subcommand}, and one
 * line in {@link Commands}. Its first description line is its entry in {@code wireplan --help}; a percent sign in a
 * description is written twice. A command with {@code subcommands} leaves {@code Subcommand} to them.
 *
 * <ul>
 *   <li>Shared flags are the mixins of {@code org.wireplan.cli.option}. Enums, sizes, times and counts are converted
 *       by {@code Converters}.
 *   <li>Bad input is an {@code InputException}, thrown before slow work starts. {@code Problems} gathers several.
 *   <li>A result is described once as an {@code Answer}, which every {@code --format} can print. A long description
 *       goes in a class of its own, named after the command: {@code PlanAnswer}.
 *   <li>All reading and printing goes through the {@code Terminal}, never through {@code System}, so that the tests'
 *       {@code Cli.run} can run a command in process.
 * </ul>
 */
@NullMarked
package org.wireplan.cli;

import org.jspecify.annotations.NullMarked;
