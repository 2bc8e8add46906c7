package org.wireplan.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;

/** A number that is not negative, and the unit written after it. */
record Quantity(BigDecimal number, String unit) {
    private static final Pattern FORM = Pattern.compile(
            "([-+]?(?:\\d{1,3}(?:,\\d{3})++|\\d[\\d_]{0,40}+|(?=\\.\\d))(?:\\.\\d{0,40}+)?(?:[eE][-+]?\\d{1,3})?)\\h*+([^\\d.,].*)?");

    private static final Predicate<String> ONE_COMMA =
            Pattern.compile("[^,]*,\\d{3}").asMatchPredicate();

    /** YAML's other whole numbers. */
    private static final Pattern RADIX = Pattern.compile("0[xX](\\p{XDigit}{1,15})|0o([0-7]{1,20})");

    /** {@code expected} names the kind of quantity and gives an example. */
    static Quantity parse(String text, String expected) {
        Matcher radix = RADIX.matcher(text.strip());
        if (radix.matches()) {
            boolean hex = radix.group(1) != null;
            return new Quantity(BigDecimal.valueOf(Long.parseLong(radix.group(hex ? 1 : 2), hex ? 16 : 8)), "");
        }
        Matcher form = FORM.matcher(text.strip());
        // "1,500 ns" is 1.5 in half the world, so a comma passes only where it cannot be a decimal one.
        if (!form.matches() || (form.group(2) != null && !form.group(2).equals("B") && ONE_COMMA.test(form.group(1)))) {
            throw new InputException("\"" + text + "\" is not " + expected + "."
                    + (text.contains(",") ? " Write it without a comma." : ""));
        }
        BigDecimal number = new BigDecimal(form.group(1).replace(",", "").replace("_", ""));
        if (number.signum() < 0) {
            throw new InputException("\"" + text + "\" is negative. Expected " + expected + ".");
        }
        return new Quantity(number, form.group(2) == null ? "" : form.group(2));
    }

    double scaled(String factor, String text) {
        double value = number.multiply(new BigDecimal(factor)).doubleValue();
        if (value > 1e18) {
            throw new InputException("\"" + text + "\" is too large.");
        }
        return value;
    }

    /** Three significant digits, with no exponent. */
    static String rounded(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return value == 0 ? "0" : Double.toString(value);
        }
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
