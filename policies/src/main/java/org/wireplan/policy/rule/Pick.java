package org.wireplan.policy.rule;

import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;

/**
 * What a library does.
 *
 * @param protocol the library's own name for it
 * @param rule the rule that fired, with its figures
 */
public record Pick(String protocol, Family family, Flow flow, String rule) {
    /** The same, with its rule led by the layer that made the choice. */
    public Pick under(String layer) {
        return new Pick(protocol, family, flow, layer + "; " + rule);
    }
}
