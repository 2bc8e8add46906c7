package org.wireplan.policy.rule;

import org.wireplan.protocol.Catalogue;
import org.wireplan.schedule.Family;

/** What every library does when no network is needed: the same as the catalogue. */
public final class Local {
    private Local() {}

    public static Pick nothing(SizeQuery query) {
        return pick("local/nothing", "noop", "there is nothing to move", query);
    }

    public static Pick copy(SizeQuery query) {
        return pick("local/copy", "local_copy", "the target is the caller", query);
    }

    private static Pick pick(String id, String name, String rule, SizeQuery query) {
        return new Pick(
                name, Family.LOCAL, query.flowOf(Catalogue.standard().find(id).orElseThrow()), rule);
    }
}
