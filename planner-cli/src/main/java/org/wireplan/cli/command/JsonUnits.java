package org.wireplan.cli.command;

import org.jspecify.annotations.Nullable;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Key;
import org.wireplan.profile.Setting;

/** A profile's values in the units of all JSON. */
public final class JsonUnits {
    private JsonUnits() {}

    /** Null unless the value is one finite number. */
    public static @Nullable Number number(Setting setting) {
        if (setting.value() instanceof BySize figure && figure.bands().size() == 1) {
            return figure.at(0) * (setting.key().unit() == Key.Unit.BANDWIDTH ? 1e9 : 1);
        }
        return setting.value() instanceof Long whole && whole != Long.MAX_VALUE ? whole : null;
    }

    public static @Nullable String unit(Key key) {
        return switch (key.unit()) {
            case TIME -> "ns";
            case BANDWIDTH -> "B/s";
            case SIZE -> "B";
            default -> null;
        };
    }
}
