package org.wireplan.cli.option;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.words.Words;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code OP [SIZE]} and the flags that shape it. */
public final class OperationArguments {
    public static final String KINDS =
            "put, put-signal, get, send, memset, atomic, fetch-atomic, cswap, accumulate, get-accumulate or barrier; or a collective: bcast, reduce, allreduce, reduce-scatter, allgather, alltoall, gather or scatter.";

    @Parameters(index = "0", arity = "0..1", paramLabel = "OP", description = KINDS)
    private @Nullable OperationKind kind;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The payload, as in 64KiB. Not needed where the datatype or a layout fixes it.")
    private @Nullable Long sizeBytes;

    @Mixin
    private OperationOptions options = new OperationOptions();

    /** Refuses a missing {@code OP}. It is optional to the parser, since some commands take a workload instead. */
    public static OperationKind require(@Nullable OperationKind kind) {
        if (kind == null) {
            throw new InputException(
                    "OP is missing. Expected one of: " + String.join(", ", Words.all(OperationKind.class)) + ".");
        }
        return kind;
    }

    Optional<OperationKind> kind() {
        return Optional.ofNullable(kind);
    }

    boolean hasSize() {
        return sizeBytes != null;
    }

    public OperationOptions options() {
        return options;
    }

    /** The operation, checked. */
    public Operation get() {
        Operation op = options.single(require(kind));
        if (sizeBytes != null) {
            return op.withSize(sizeBytes).checked();
        }
        OptionalLong fixed = op.fixedSizeBytes();
        if (fixed.isEmpty()) {
            throw new InputException("SIZE is missing. Write it after the operation, as in: " + kind + " 64KiB");
        }
        return op.withSize(fixed.getAsLong()).checked();
    }
}
