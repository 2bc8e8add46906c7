package org.wireplan.explain;

import java.util.ArrayList;
import java.util.List;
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

    /** The machine with each of these values made this many times as good, where a profile may hold the result. */
    static ProfileDocument improved(ProfileDocument machine, List<Key> keys, double better) {
        List<Setting> changed = new ArrayList<>();
        for (Key key : keys) {
            try {
                if (key != Key.LINK_RAILS
                        || machine.setting(Key.LINK_RAIL_BANDWIDTHS).isEmpty()) {
                    changed.add(machine.setting(key).orElseThrow().scaled(factor(key, better)));
                }
            } catch (InputException outOfRange) {
                // It stays as it is.
            }
        }
        return machine.withAll(changed);
    }

    /** What multiplies a value that is made this many times as good, and the other way round. */
    static double factor(Key key, double better) {
        return key.better() == Key.Better.LOWER ? 1 / better : better;
    }
}
