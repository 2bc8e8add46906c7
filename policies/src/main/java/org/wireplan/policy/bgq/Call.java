package org.wireplan.policy.bgq;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Goal;

/** Which form of a libfabric call the program makes, and which completions it asks for. */
record Call(SizeQuery query, KnobValues knobs) {
    static final long PACKET_BYTES = 512;

    boolean is(String form) {
        return knobs.get(BgqKnobs.CALL).equals(form);
    }

    boolean injects() {
        if (is("inject")) {
            requireOnePacket("an inject");
        }
        return is("inject");
    }

    /** How many kinds of completion are wanted, each of which is one more direct put. */
    int completions() {
        Goal goal = query.op().goal();
        return switch (knobs.get(BgqKnobs.COMPLETION)) {
            case "none" -> 0;
            case "both" -> 2;
            case "auto" -> goal == Goal.LATENCY || goal == Goal.THROUGHPUT ? 1 : 0;
            default -> 1;
        };
    }

    void requireOnePacket(String what) {
        if (!query.atMost(PACKET_BYTES)) {
            throw new Refusal(what + " must fit one packet, and " + query.size() + " is over " + PACKET_BYTES);
        }
    }
}
