package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.List;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Step;

/** A send announces itself, and no data moves until its receive is posted. */
record Rendezvous(By by, Recipe transfer) implements Recipe {
    enum By {
        /** The receiver reads, then releases the sender. */
        READ,
        /** The receiver answers; the sender writes, and says that it has. */
        WRITE,
        /** The receiver answers, and the sender sends active messages. */
        MESSAGES
    }

    @Override
    public List<Way> ways(Request request) {
        Messages messages = Messages.of(request);
        request.appliesIf(!request.fits(0), "there is nothing to move");
        if (by != By.MESSAGES) {
            // Neither side of a send knows the other's layout.
            request.needContiguous(by == By.READ ? ORIGIN : TARGET);
        }
        return Way.wrap(
                transfer.ways(by == By.READ ? request.drivenBy(TARGET) : request),
                flow -> messages.signal(ORIGIN)
                        .then(new Step(TARGET, new Action.Match()).then(afterMatch(messages, flow))));
    }

    private Flow afterMatch(Messages messages, Flow data) {
        return switch (by) {
            case READ -> messages.announced(receivedOnDelivery(data)).reaching(Milestone.SOURCE_FREE);
            case WRITE -> messages.signal(TARGET).then(messages.announced(data)).reaching(Milestone.COMPLETE);
            case MESSAGES -> messages.signal(TARGET).then(receivedOnDelivery(data));
        };
    }

    private static Flow receivedOnDelivery(Flow flow) {
        return flow.map(step -> {
            for (Step.Mark mark : step.marks()) {
                if (mark.milestone() == Milestone.DELIVERED) {
                    return step.at(mark.moment(), Milestone.COMPLETE);
                }
            }
            return step;
        });
    }
}
