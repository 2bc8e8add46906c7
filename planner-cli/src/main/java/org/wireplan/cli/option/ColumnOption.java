package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import picocli.CommandLine.Option;

/** {@code --column}: which column of a user's own table holds what. */
public final class ColumnOption {
    @Option(
            names = "--column",
            paramLabel = "MEANING=NAME",
            description =
                    "The column of a table that holds the size, count, op, time or bandwidth, by its name or number. May be repeated.")
    private List<String> assignments = new ArrayList<>();

    public ColumnChoice get() {
        return InputException.placed(
                "--column",
                () -> ColumnChoice.parse(
                        assignments, List.of("size", "count", "op", "time", "bandwidth"), ColumnChoice.NONE.lead()));
    }
}
