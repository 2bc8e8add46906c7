package org.wireplan.cli.option;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.profile.OperationKind;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code --workload}. An operation and its flags may shape a histogram; YAML takes only defaults from them. */
public final class WorkloadOption {
    @Option(
            names = "--workload",
            paramLabel = "FILE",
            description =
                    "A mix of operations: YAML, mpiP's report, or a table of sizes and counts, by default of sends.")
    private @Nullable String file;

    @Mixin
    private ColumnOption columns = new ColumnOption();

    public ColumnOption columns() {
        return columns;
    }

    public boolean isGiven() {
        return file != null;
    }

    public Workload get(Terminal terminal, OperationArguments operation) {
        if (operation.hasSize()) {
            throw new InputException("--workload has its own sizes, so it cannot go with SIZE.");
        }
        return get(terminal, operation.kind().stream().toList(), operation.options());
    }

    /** {@code kinds} are those that the user named, if any. */
    public Workload get(Terminal terminal, List<OperationKind> kinds, OperationOptions options) {
        if (kinds.size() > 1) {
            throw new InputException("--workload goes with one operation at most. Give a histogram an op column.");
        }
        Operation shape = options.shape(kinds.isEmpty() ? OperationKind.SEND : kinds.get(0));
        TextFile text = read(terminal);
        List<String> others = OperationWords.flags(
                shape.withTargetState(shape.conditions().target().busyFor(0).with(ProgressMode.MANUAL)));
        if (!Workloads.isHistogram(text) && !(kinds.isEmpty() && others.isEmpty())) {
            throw new InputException(text.name() + " describes its own operations, so it cannot go with "
                    + (kinds.isEmpty() ? others.get(0) : shape.kind()) + ".");
        }
        return parse(text, shape, options);
    }

    /** A histogram's operations are of this kind. */
    public Workload get(Terminal terminal, OperationKind kind, OperationOptions options) {
        return parse(read(terminal), options.shape(kind), options);
    }

    private TextFile read(Terminal terminal) {
        if (file == null) {
            throw new InputException("--workload is missing.");
        }
        return terminal.read(file);
    }

    private Workload parse(TextFile text, Operation shape, OperationOptions options) {
        return Workloads.isHistogram(text)
                ? Workloads.histogram(text, shape, columns.get())
                : Workloads.read(text, options.defaults());
    }
}
