package org.wireplan.protocol;

import java.util.List;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;

/** A put of one write, which carries the signal as immediate data. */
record Immediate(Recipe put) implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        if (!request.machine().nic().writeImmediate()) {
            request.refuse(new Reason.Disabled("nic.write_immediate", "false"));
        }
        List<Way> ways = Way.wrap(put.ways(request), flow -> {
            request.require(!(flow instanceof Pipeline), "the data takes more than one write");
            return flow.map(Immediate::signalling);
        });
        return request.isRefused() ? List.of() : ways;
    }

    private static Step signalling(Step step) {
        return step.action() instanceof Action.Write write
                ? new Step(step.who(), new Action.Write(write.from(), write.to(), true), step.marks())
                : step;
    }
}
