package org.wireplan.calibrate;

import java.util.List;
import org.wireplan.calibrate.Hypothesis.Packets;
import org.wireplan.profile.Key;

/** What a hypothesis's structure must gain to be kept, in squared units of noise. */
final class Complexity {
    private static final double SWITCH = 3;
    private static final double CHANGED_LIMIT = 4;
    private static final double CHANGED_NUMBER = 2;

    /** Caches make a copy's speed vary with size. A wire's does not, so there a band is the last resort. */
    private static final double COPY_BAND = 7;

    private static final double LINK_BAND = 18;

    /** Few libraries change from one kind of rendezvous to another as messages grow. */
    private static final double SECOND_RENDEZVOUS = 10;

    /**
     * No library starts a handshake for a few bytes of host memory unless it is told to. Yet three crossings of a fast
     * link explain a smooth curve as well as one of a slow link, so each such size costs this much.
     */
    private static final double TINY_RENDEZVOUS = 10;

    private static final long TINY_BYTES = 256;

    /** A smooth put or get curve is no evidence that the target's CPU takes part, so each such size costs this much. */
    private static final double EMULATED_SIZE = 30;

    /** Atomics are emulated at all sizes or at none. */
    private static final double EMULATED_ATOMICS = 4;

    private Complexity() {}

    static double of(Hypothesis hypothesis, Problem problem) {
        double price = CHANGED_LIMIT * InjectLimits.changes(problem, hypothesis)
                + changes(hypothesis.packets(), problem.packets());
        for (Unknown unknown : hypothesis.unknowns()) {
            price += (unknown.bandCount() - 1) * (unknown.key() == Key.LINK_BANDWIDTH ? LINK_BAND : COPY_BAND);
        }
        for (int switches = 0; switches < problem.allSwitches().size(); switches++) {
            List<Integer> tiers = hypothesis.tiers().get(switches);
            price += switches(tiers, problem.allSwitches().get(switches))
                    + emulation(tiers, problem.allSwitches().get(switches))
                    + tinyRendezvous(tiers, problem.allSwitches().get(switches));
        }
        return price;
    }

    private static double changes(Packets now, Packets given) {
        return (now.hops() == given.hops() ? 0 : CHANGED_NUMBER)
                + (now.mtuBytes() == given.mtuBytes() ? 0 : CHANGED_NUMBER)
                + (now.mediumLimitBytes() == given.mediumLimitBytes() ? 0 : CHANGED_NUMBER);
    }

    private static double emulation(List<Integer> tiers, SwitchPoints switches) {
        long sizes = tiers.stream().filter(switches::isEmulated).count();

        return switches.experiment().op().reduces() ? Math.min(1, sizes) * EMULATED_ATOMICS : sizes * EMULATED_SIZE;
    }

    private static double tinyRendezvous(List<Integer> tiers, SwitchPoints switches) {
        double price = 0;
        for (int size = 0; size < tiers.size() && switches.sizes().get(size) <= TINY_BYTES; size++) {
            price += switches.isRendezvous(tiers.get(size)) ? TINY_RENDEZVOUS : 0;
        }
        return switches.experiment().onGpu() ? 0 : price;
    }

    private static double switches(List<Integer> tiers, SwitchPoints switches) {
        double price = 0;
        for (int size = 1; size < tiers.size(); size++) {
            int below = tiers.get(size - 1);
            if (below != tiers.get(size)) {
                price += switches.isRendezvous(below) ? SECOND_RENDEZVOUS : SWITCH;
            }
        }
        return price;
    }
}
