package org.wireplan.executor.fabric;

import org.wireplan.executor.memory.Region;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Registration;

/** A CPU pinning the whole of a buffer, finding it in the registration cache, or attaching that of another rank of its node. */
final class Register extends Verb {
    private final boolean cached;

    Register(Costs costs, Role who, boolean cached) {
        super(costs, who);
        this.cached = cached;
    }

    @Override
    public Work newWork(Listener listener) {
        return new Work(listener) {
            @Override
            public void start() {
                near.cpu.spend(
                        cached ? costs.at(costs.nic.zeroCopy().lookup()) : nanosToPin(to),
                        cached ? "lookup" : "register",
                        costs,
                        this);
            }

            @Override
            void advance() {
                if (!cached) {
                    to.pin();
                }
                skip();
            }
        };
    }

    private double nanosToPin(Region region) {
        boolean attaches = region.place.role() != who && !costs.toSelf;
        if (attaches && costs.sharedMemory().attach() == null) {
            throw Violation.lacking("node.attach");
        }
        if (region.pinning() == RegistrationState.OUTSIDE) {
            throw new Violation("the " + region.place + " lies outside the segment, and cannot be registered");
        }
        Registration figures = attaches ? costs.sharedMemory().attach() : costs.registration(region);
        long extentBytes = region.layout.extentBytes(costs.op.sizeBytes());
        return figures == null ? 0 : costs.at(figures.fixed()) + extentBytes / costs.at(figures.bandwidth());
    }
}
