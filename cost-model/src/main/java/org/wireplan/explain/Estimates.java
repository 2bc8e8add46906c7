package org.wireplan.explain;

import org.wireplan.input.InputException;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/** The values that a profile marks as estimates. */
final class Estimates {
    private Estimates() {}

    static boolean has(ProfileDocument machine, Key key) {
        return machine.setting(key).filter(Estimates::is).isPresent();
    }

    static boolean is(Setting setting) {
        return setting.provenance().kind() == Provenance.Kind.ESTIMATE;
    }

    /** Whether multiplying it gives another value. */
    static boolean scales(Setting setting) {
        return switch (setting.key().unit()) {
            case FLAG, DRIVER, FABRIC, ATOMIC_TYPES -> false;
            case SIZE -> !setting.value().equals(0L) && !setting.value().equals(Long.MAX_VALUE);
            case TIME -> !setting.value().equals(BySize.of(0));
            case BANDWIDTH, BANDWIDTHS, COUNT -> true;
        };
    }

    /** The machine with one value multiplied, or as it is if no profile may hold that value. */
    static ProfileDocument scaled(ProfileDocument machine, Key key, double factor) {
        if (key == Key.LINK_RAILS && machine.setting(Key.LINK_RAIL_BANDWIDTHS).isPresent()) {
            return machine;
        }
        try {
            return machine.scaled(key, factor);
        } catch (InputException outOfRange) {
            return machine;
        }
    }
}
