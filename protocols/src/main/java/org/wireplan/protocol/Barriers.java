package org.wireplan.protocol;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Step;

/** Ranks signal each other with empty messages, by one of two algorithms. */
record Barriers(Algorithm algorithm) implements Recipe {
    static List<Protocol> protocols() {
        return Stream.of(BarrierAlgorithms.DISSEMINATION, BarrierAlgorithms.CENTRAL)
                .map(each -> Protocol.of(
                        "am/barrier-" + each, each.summary(), Set.of(OperationKind.BARRIER), new Barriers(each)))
                .toList();
    }

    @Override
    public List<Way> ways(Request request) {
        Step signal = Messages.of(request).signal(Role.ORIGIN);
        return request.isRefused() ? List.of() : Way.only(Collective.barrier(algorithm, signal));
    }
}
