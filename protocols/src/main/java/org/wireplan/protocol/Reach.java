package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.FirstUse;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** Makes sure that the NICs can reach all the memory that a flow gives them, so that no recipe has to. */
final class Reach {
    private Reach() {}

    static boolean isPlain(Request request) {
        Operation op = request.op();
        return request.machine().nic().zeroCopy().lookup().isZero()
                && op.origin().pinning() == RegistrationState.REGISTERED
                && op.target().pinning() == RegistrationState.REGISTERED
                && !op.touchesGpu();
    }

    static String outside(Role role) {
        return "the " + role + "'s buffer is outside the registered segment";
    }

    /** The flow with the registrations that it needs, or null after giving the request a reason. */
    static @Nullable Flow ensure(Request request, Flow flow) {
        Gpu gpu = request.machine().gpu();
        Flow result = flow;
        boolean reachable = true;
        for (Place place : reached(flow)) {
            Memory memory = place.memory(request.op());
            RegistrationState pinning = place.pinning(request.op());
            if (memory == Memory.GPU && (gpu == null || gpu.direct() == null)) {
                request.refuse(new Reason.Unsuited(
                        "the NIC cannot reach GPU memory: the profile has no gpu.direct for this peer"));
                reachable = false;
            } else if (pinning == RegistrationState.OUTSIDE) {
                request.refuse(new Reason.Unsuited(outside(place.role())));
                reachable = false;
            } else if (pinning == RegistrationState.UNREGISTERED && needsPinning(request, memory)) {
                Flow registered = before(result, place, new FirstUse(register(place)));
                if (registered == null) {
                    reachable &= request.need(request.machine().am(), "am to ask the target to register") != null
                            && Messages.of(request).canSignal();
                    registered = handshake(request, place).then(result);
                }
                result = registered;
            }
            if (place.belongsToUser()
                    && !request.machine().nic().zeroCopy().lookup().isZero()) {
                // The window of a one-sided operation is known by its key, and its rank has no turn.
                result = Objects.requireNonNullElse(
                        before(result, place, new Step(place.role(), new Action.Register(place, true))), result);
            }
        }
        return reachable ? result : null;
    }

    private static boolean needsPinning(Request request, Memory memory) {
        Gpu gpu = request.machine().gpu();
        return request.machine().nic().registration() != null
                || (memory == Memory.GPU
                        && gpu != null
                        && gpu.direct() != null
                        && gpu.direct().registration() != null);
    }

    private static Set<Place> reached(Flow flow) {
        Set<Place> places = new LinkedHashSet<>();
        flow.steps().forEach(step -> places.addAll(step.action().reachedByNic()));
        return places;
    }

    /** Takes a step at the last turn that the rank of {@code place} has before that is used. Null if there is none. */
    private static @Nullable Flow before(Flow flow, Place place, Flow step) {
        if (flow instanceof Then then && !reached(then.first()).contains(place)) {
            Flow later = before(then.next(), place, step);
            if (later != null) {
                return new Then(then.first(), then.until(), later);
            }
        }
        return flow.starter() == place.role() ? new Then(step, Until.COMPLETED, flow) : null;
    }

    private static Flow handshake(Request request, Place window) {
        Messages messages = Messages.of(request);
        return new FirstUse(messages.signal(ORIGIN).then(register(window)).then(messages.signal(TARGET)));
    }

    private static Step register(Place place) {
        return new Step(place.role(), new Action.Register(place, false));
    }
}
