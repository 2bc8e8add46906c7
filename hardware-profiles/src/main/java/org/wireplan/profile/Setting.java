package org.wireplan.profile;

import java.util.OptionalDouble;

/**
 * One key of a profile.
 *
 * @param value of the type that the key's {@link Key.Unit} names, and within the key's range
 */
public record Setting(Key key, Object value, Provenance provenance) {
    public Setting {
        value = Values.checked(key, value);
    }

    /** The exact value, as a file or {@code --set} would write it. */
    public String text() {
        return ValueText.of(key, value);
    }

    /** Nanoseconds, bytes per nanosecond, bytes or a count, at this payload; empty if the value is no one number. */
    public OptionalDouble number(long payloadBytes) {
        if (value instanceof BySize bands) {
            return OptionalDouble.of(bands.at(payloadBytes));
        }
        return value instanceof Long whole ? OptionalDouble.of(whole.doubleValue()) : OptionalDouble.empty();
    }

    /** With its value multiplied in every band. Sizes and counts are rounded, and stay within the key's range. */
    public Setting scaled(double factor) {
        return new Setting(key, Values.scaled(this, factor), Provenance.SET);
    }
}
