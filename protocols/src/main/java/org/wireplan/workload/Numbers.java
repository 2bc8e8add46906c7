package org.wireplan.workload;

import java.math.BigDecimal;
import java.util.Arrays;
import org.wireplan.input.InputException;
import org.wireplan.units.Counts;

/** The plain values of a workload file. */
final class Numbers {
    static final double MOST = 1e15;

    private Numbers() {}

    static double amount(String text) {
        String figure = text.strip().replace("_", "");
        if (!figure.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?")
                || figure.length() > 40
                || new BigDecimal(figure).doubleValue() > MOST) {
            throw new InputException("\"" + text + "\" is not a number from 0 to 1e15.");
        }
        return Double.parseDouble(figure);
    }

    static long whole(String text, long least, long most) {
        long value = Counts.parse(text).orElse(-1);
        if (value < least || value > most) {
            throw new InputException("\"" + text + "\" is not a whole number from " + least + " to " + most + ".");
        }
        return value;
    }

    /** Such as {@code 64x64x32}. */
    static long[] dimensions(String text) {
        return Arrays.stream(text.split("[xX,\u00d7]", -1))
                .mapToLong(side -> whole(side, 1, Integer.MAX_VALUE))
                .toArray();
    }
}
