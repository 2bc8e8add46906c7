package org.wireplan.cli.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.output.Progress;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import picocli.CommandLine.Option;

/** The flags that say which rules for collectives may be advised. */
final class RuleOptions {
    @Option(
            names = "--allow-unsafe",
            description =
                    "For collectives: also advise rules that change the results of some programs, such as those with a non-commutative operation.")
    private boolean allowUnsafe;

    @Option(
            names = "--segment",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "For collectives: use this segment size; 0 for no segments. Default: the best.")
    private @Nullable Long segmentBytes;

    CollectiveAudit audit(
            LibraryPolicy policy, HardwareProfile machine, List<Operation> collectives, Terminal terminal) {
        Planner planner = Planner.on(machine).with(policy);
        try (Progress progress = terminal.progress("collectives")) {
            return CollectiveAudit.of(
                    segmentBytes == null ? planner : planner.withSegment(segmentBytes),
                    collectives,
                    allowUnsafe,
                    progress::update);
        }
    }

    /** For a command that has no collective. */
    void refuse() {
        if (allowUnsafe || segmentBytes != null) {
            throw new InputException((allowUnsafe ? "--allow-unsafe" : "--segment")
                    + " is for collectives. Name one with --op, as in --op allreduce.");
        }
    }
}
