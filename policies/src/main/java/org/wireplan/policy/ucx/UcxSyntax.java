package org.wireplan.policy.ucx;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.policy.rule.Syntax;

/** Values as UCX's configuration parser reads them. Every prefix is a power of 1,024, so {@code 8kb} is 8,192. */
final class UcxSyntax {
    static final long AUTO = -1;
    static final long INF = Long.MAX_VALUE;

    private static final String NUMBER = "(\\d{1,12}(?:\\.\\d{0,12})?(?:e[-+]?\\d{1,2})?)";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18})(?:b|([kmgt])b?)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern BANDWIDTH = Pattern.compile(NUMBER + "([KMGTkmgt]?)([Bb])[p/]?s");
    private static final Pattern TIME = Pattern.compile(NUMBER + "(m|s|ms|us|ns)?");
    private static final Map<String, Double> NANOS = Map.of("m", 6e10, "s", 1e9, "ms", 1e6, "us", 1e3, "ns", 1.0);

    private UcxSyntax() {}

    static Long size(String text) {
        if (text.equalsIgnoreCase("auto") || text.equalsIgnoreCase("inf")) {
            return text.equalsIgnoreCase("inf") ? INF : AUTO;
        }
        Matcher size = match(SIZE, text, "a size as UCX writes it: 8192, 8k, 4M, inf or auto");
        return (long) (Long.parseLong(size.group(1)) * prefix(size.group(2)));
    }

    static Long positiveSize(String text) {
        long size = size(text);
        if (size < 1) {
            throw new InputException("\"" + text + "\" is not a size of at least one byte.");
        }
        return size;
    }

    /** Bytes per nanosecond. */
    static Double bandwidth(String text) {
        Matcher rate = match(BANDWIDTH, text, "a bandwidth as UCX writes it: 5800MBps, 100Gbps or auto");
        double perSecond = Double.parseDouble(rate.group(1)) * prefix(rate.group(2));
        if (perSecond == 0) {
            throw new InputException("a bandwidth cannot be zero.");
        }
        return perSecond / (rate.group(3).equals("b") ? 8e9 : 1e9);
    }

    /** Nanoseconds. A bare number is seconds. */
    static Double time(String text) {
        Matcher time = match(TIME, text, "a time as UCX writes it: 50ns or 0.28us");
        return Double.parseDouble(time.group(1)) * NANOS.getOrDefault(String.valueOf(time.group(2)), 1e9);
    }

    static Function<String, Double> decimal(double least, double most) {
        return text -> {
            double value = text.matches("-?" + NUMBER) ? Double.parseDouble(text) : Double.NaN;
            if (!(value >= least && value <= most)) {
                throw new InputException(
                        "\"" + text + "\" is not a number from " + (long) least + " to " + (long) most + ".");
            }
            return value;
        };
    }

    static <T> Function<String, T> orAuto(Function<String, T> syntax, String meaning) {
        return text -> syntax.apply(text.equalsIgnoreCase("auto") ? meaning : text);
    }

    /** As {@link #keyed}, for a variable that UCX refuses unless every key gets a value. */
    static <T> Function<String, Map<String, T>> everyKey(Function<String, T> syntax, String defaults) {
        Function<String, Map<String, T>> keyed = keyed(syntax, defaults);
        return text -> {
            Map<String, T> values = keyed.apply(text);
            List<String> keys = Syntax.items(text.toLowerCase(Locale.ROOT)).stream()
                    .map(item -> item.substring(0, item.indexOf(':') + 1))
                    .toList();
            List<String> missing = values.keySet().stream()
                    .filter(key -> !keys.contains(key + ":"))
                    .sorted()
                    .toList();
            if (!keys.contains("") && !missing.isEmpty()) {
                throw new InputException("\"" + text + "\" has no value for " + String.join(", ", missing)
                        + ", so UCX would stop. Add that, or a value with no key.");
            }
            return values;
        };
    }

    /** A list of {@code key:value}. A value with no key stands for every key that is not named. */
    static <T> Function<String, Map<String, T>> keyed(Function<String, T> syntax, String defaults, String... more) {
        Map<String, T> fallback = new HashMap<>();
        for (String item : Syntax.items(defaults)) {
            fallback.put(item.substring(0, item.indexOf(':')), syntax.apply(item.substring(item.indexOf(':') + 1)));
        }
        List<String> keys = Stream.concat(fallback.keySet().stream(), List.of(more).stream())
                .sorted()
                .toList();
        Function<String, String> key = Syntax.oneOf(keys.toArray(String[]::new));
        return text -> {
            Map<String, T> values = new HashMap<>(fallback);
            Map<String, T> named = new HashMap<>();
            for (String item : Syntax.items(text)) {
                int colon = item.indexOf(':');
                T value = syntax.apply(item.substring(colon + 1));
                if (colon < 0) {
                    values.replaceAll((name, old) -> value);
                } else {
                    named.put(key.apply(item.substring(0, colon)), value);
                }
            }
            values.putAll(named);
            return Map.copyOf(values);
        };
    }

    private static Matcher match(Pattern form, String text, String expected) {
        Matcher matcher = form.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("\"" + text + "\" is not " + expected + ".");
        }
        return matcher;
    }

    private static double prefix(@Nullable String letter) {
        return letter == null || letter.isEmpty()
                ? 1
                : Math.pow(1024, "kmgt".indexOf(letter.toLowerCase(Locale.ROOT)) + 1);
    }
}
