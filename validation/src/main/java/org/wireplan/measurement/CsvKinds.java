package org.wireplan.measurement;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** The words of a table's operation column: the planner's, a CPU's single steps, and those of a DMA engine's sweep. */
final class CsvKinds {
    private CsvKinds() {}

    /** {@code base} is what the table's title and the column's name say. */
    static Experiment parse(String word, Experiment base) {
        if (word.equalsIgnoreCase("barrier")
                || Wording.collectiveIn("mpi " + word).isPresent()) {
            throw new InputException(
                    Log.quote(word) + " is a collective, and only transfers between two ranks are read.");
        }
        Optional<OperationKind> op = OperationKind.named(word);
        Experiment step = step(word.toLowerCase(Locale.ROOT).replace('-', '_'));
        if (step != null) {
            boolean streams =
                    base.goal() == Goal.THROUGHPUT && step.activity() == Activity.OPERATION && !word.endsWith("_lat");
            return (streams ? step.withGoal(Goal.THROUGHPUT) : step)
                    .withMemory(base.originMemory(), base.targetMemory());
        }
        return Wording.isKnown(word)
                ? Wording.underName(base, word)
                : base.withOp(op.orElseGet(() -> OperationKind.parse(word)));
    }

    private static @Nullable Experiment step(String kind) {
        return switch (kind) {
            case "copy", "memcpy", "host_copy", "host_gather" -> Experiment.of(Activity.COPY);
            case "post" -> Experiment.of(Activity.POST);
            case "post_with_event" -> Experiment.of(Activity.POST_AND_POLL);
            case "register" -> Experiment.of(Activity.REGISTER);
            case "to_device" -> by(OperationKind.PUT, "zcopy", 0);
            case "from_device" -> by(OperationKind.GET, "zcopy", 0);
            case "to_device_stream" -> by(OperationKind.PUT, "zcopy", 0).withGoal(Goal.THROUGHPUT);
            case "protocol_register_then_dma" ->
                by(OperationKind.PUT, "zcopy", 0).withReuse(1);
            case "protocol_pack" -> by(OperationKind.PUT, "pack", 0);
            case "protocol_descriptor_per_block" -> by(OperationKind.PUT, "iov", 1);
            case "protocol_strided_descriptor" -> by(OperationKind.PUT, "iov", Integer.MAX_VALUE);
            case "protocol_driver_default" ->
                throw new InputException("protocol_driver_default times the driver's own, unknown protocol.");
            default ->
                kind.matches("get|cswap")
                        ? null
                        : UcxTests.namedIn(kind)
                                .filter(kind::equals)
                                .map(UcxTests::experiment)
                                .orElse(null);
        };
    }

    private static Experiment by(OperationKind op, String protocol, int descriptorBlocks) {
        return Experiment.of(op, Goal.LATENCY).withForced(new Forced(protocol, 0, 0, descriptorBlocks));
    }
}
