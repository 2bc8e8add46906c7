package org.wireplan.units;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;

/** Sizes in bytes. {@code KB} is 1,000 bytes; {@code KiB} and a bare {@code K} are 1,024. */
public final class Sizes {
    private static final String EXPECTED = "a size, such as 512, 64KiB or 1MB";
    private static final String PREFIXES = "KMGTP";
    private static final Pattern SPELLED = Pattern.compile("^([KMGT]I?|KILO|MEGA|GIGA|KIBI|MEBI|GIBI)BYTES?$");

    private Sizes() {}

    public static long parse(String text) {
        Quantity size = Quantity.parse(text, EXPECTED);
        BigDecimal bytes = size.number().multiply(BigDecimal.valueOf(factor(size.unit(), text)));
        if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new InputException("\"" + text + "\" is too large: a size must fit in 63 bits.");
        }
        if (bytes.stripTrailingZeros().scale() > 0) {
            throw new InputException("\"" + text + "\" is not a whole number of bytes.");
        }
        return bytes.longValueExact();
    }

    /** The exact size, in the largest unit that divides it: {@code 4 KiB}, {@code 4097 B}. */
    public static String format(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, PREFIXES.length());
        return (bytes >> (10 * power)) + unit(power);
    }

    /** The size to three digits: {@code 4.2 KiB}. */
    public static String approximate(double bytes) {
        int power = 0;
        double value = bytes;
        while (value >= 1024 && power < PREFIXES.length()) {
            value /= 1024;
            power++;
        }
        return (value >= 1000 ? Long.toString(Math.round(value)) : Quantity.rounded(value)) + unit(power);
    }

    private static String unit(int power) {
        return power == 0 ? " B" : " " + PREFIXES.charAt(power - 1) + "iB";
    }

    private static long factor(String unit, String text) {
        String upper = SPELLED.matcher(unit.toUpperCase(Locale.ROOT))
                .replaceFirst(word -> word.group(1).charAt(0) + (word.group(1).matches(".I|..BI") ? "IB" : "B"));
        if (upper.isEmpty() || upper.equals("B") || upper.equals("BYTE") || upper.equals("BYTES")) {
            return 1;
        }
        int power = PREFIXES.indexOf(upper.charAt(0)) + 1;
        String rest = upper.substring(1);
        if (power > 0 && (rest.isEmpty() || rest.equals("I") || rest.equals("IB"))) {
            return 1L << (10 * power);
        }
        if (power > 0 && rest.equals("B")) {
            return BigDecimal.TEN.pow(3 * power).longValueExact();
        }
        throw new InputException("\"" + text + "\" has the unknown unit \"" + unit + "\". Expected " + EXPECTED + ".");
    }
}
