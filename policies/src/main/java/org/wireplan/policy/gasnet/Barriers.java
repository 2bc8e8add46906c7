package org.wireplan.policy.gasnet;

import org.wireplan.collective.Algorithm;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Step;

/** The two barriers that GASNet builds from short messages. */
final class Barriers {
    private static final long ARGUMENT_BYTES = 4;

    private Barriers() {}

    static Algorithm parse(String text) {
        return Syntax.oneOf("amdissem", "dissem", "amcentral", "central")
                        .apply(text)
                        .endsWith("central")
                ? BarrierAlgorithms.CENTRAL
                : BarrierAlgorithms.DISSEMINATION;
    }

    /** A central barrier's release has one argument fewer than its notification, and is priced as the longer. */
    static Pick pick(Algorithm algorithm, int ranks) {
        boolean central = algorithm == BarrierAlgorithms.CENTRAL;
        Step signal = Step.signal(Role.ORIGIN, (central ? 3 : 4) * ARGUMENT_BYTES);
        return new Pick(
                central ? "central" : "dissem",
                Family.AM,
                Collective.barrier(algorithm, signal),
                GasnetKnobs.BARRIER.name() + " is " + (central ? "AMCENTRAL" : "AMDISSEM") + ", for " + ranks
                        + " ranks");
    }
}
