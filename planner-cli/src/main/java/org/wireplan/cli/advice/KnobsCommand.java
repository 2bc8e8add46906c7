package org.wireplan.cli.advice;

import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.policy.Library;
import org.wireplan.words.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List a library's environment variables and hints that --knob takes.")
public final class KnobsCommand extends AnsweringCommand {
    @Parameters(paramLabel = "LIBRARY", arity = "0..1", description = "ucx, mpich, open-mpi, libfabric, bgq or gasnet.")
    private @Nullable String name;

    @Override
    public Exit run(Terminal terminal) {
        if (name == null) {
            throw new InputException("Name a library: " + Library.names(Library::hasRules) + ".");
        }
        Library library = Library.parse(name);
        Answer answer = new Answer()
                .table(
                        "knobs",
                        Table.of(library.knobs())
                                .column("setting", "name", Knob::name)
                                .data("kind", knob -> Words.of(knob.kind()))
                                .column("default", Knob::defaultValue)
                                .column("effect", Knob::effect));
        if (!library.unmodelledKnobs().isEmpty()) {
            answer.note("Known, but not modelled: "
                    + String.join(
                            ", ",
                            library.unmodelledKnobs().stream().map(Knob::name).toList()) + ".");
        }
        terminal.print(answer, format);
        return Exit.DONE;
    }
}
