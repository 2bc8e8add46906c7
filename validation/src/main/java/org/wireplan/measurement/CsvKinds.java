package org.wireplan.measurement;

import java.util.Locale;
import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** The words of a table's operation column: the planner's, a CPU's single steps, and those of a DMA engine's sweep. */
final class CsvKinds {
    private CsvKinds() {}

    static Experiment parse(String word) {
        String kind = word.toLowerCase(Locale.ROOT).replace('-', '_');
        return switch (kind) {
            case "", "pingpong", "ping_pong", "osu_latency" -> Experiment.of(OperationKind.SEND, Goal.LATENCY);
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
            default -> asOperation(kind).orElseGet(() -> Experiment.of(OperationKind.parse(word), Goal.LATENCY));
        };
    }

    private static Optional<Experiment> asOperation(String kind) {
        return UcxTests.namedIn(kind).filter(kind::equals).map(UcxTests::experiment);
    }

    private static Experiment by(OperationKind op, String protocol, int descriptorBlocks) {
        return Experiment.of(op, Goal.LATENCY).withForced(new Forced(protocol, 0, 0, descriptorBlocks));
    }
}
