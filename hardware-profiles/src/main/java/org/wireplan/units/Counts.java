package org.wireplan.units;

import java.util.OptionalLong;
import org.wireplan.input.InputException;

/** Whole numbers with no unit, in any form that YAML has for them: {@code 4096}, {@code 2.0}, {@code 1e3}, {@code 0x10}. */
public final class Counts {
    private Counts() {}

    /** Empty unless the text is such a number, from 0 up. */
    public static OptionalLong parse(String text) {
        try {
            Quantity count = Quantity.parse(text, "a count");
            return count.unit().isEmpty() && !text.contains(",")
                    ? OptionalLong.of(count.number().longValueExact())
                    : OptionalLong.empty();
        } catch (InputException | ArithmeticException e) {
            return OptionalLong.empty();
        }
    }
}
