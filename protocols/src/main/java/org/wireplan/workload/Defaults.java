package org.wireplan.workload;

import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.TargetState;
import org.wireplan.operation.Window;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Times;
import org.wireplan.yaml.Fields;

/** What holds for a workload's operations where its file is silent. */
public record Defaults(TargetState target, Window window) {
    public static final Defaults NONE = new Defaults(TargetState.READY, Window.DEFAULT);

    /** These defaults, as a phase's keys change them. */
    Defaults under(Fields fields) {
        return new Defaults(read(fields, target), window);
    }

    static TargetState read(Fields fields, TargetState otherwise) {
        return otherwise
                .busyFor(fields.or("target_busy", Times::parse, otherwise.busyNanos()))
                .with(fields.or("progress", ProgressMode::parse, otherwise.progress()));
    }

    /** A barrier or a collective has no target, and the receiver of a send always takes part. */
    Operation applyTo(Operation op) {
        if (op.kind().isAmongAll()) {
            return op;
        }
        boolean receives = op.kind() == OperationKind.SEND && target.progress() == ProgressMode.NONE;
        return op.withTargetState(receives ? target.with(ProgressMode.MANUAL) : target)
                .with(window);
    }
}
