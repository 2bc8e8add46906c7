package org.wireplan.profile;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import org.wireplan.profile.Key.Unit;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Sizes;

/** Values as one line of YAML that reads back to the last bit. */
final class ValueText {
    private ValueText() {}

    static String of(Key key, Object value) {
        return switch (key.unit()) {
            case TIME, BANDWIDTH -> {
                BySize bands = (BySize) value;
                yield bands.bands().size() == 1 ? figure(key, bands.at(0)) : list(bands(key, bands));
            }
            case SIZE -> size((Long) value);
            case COUNT, FLAG, DRIVER, FABRIC -> value.toString();
            case BANDWIDTHS ->
                list(Values.rails(value).stream().map(ValueText::bandwidth).toList());
            case ATOMIC_TYPES -> "{" + String.join(", ", atomicTypes(value)) + "}";
        };
    }

    static List<String> bands(Key key, BySize value) {
        return value.bands().stream()
                .map(band -> (band.upToBytes() == Long.MAX_VALUE ? "{" : "{up_to: " + size(band.upToBytes()) + ", ")
                        + "value: " + figure(key, band.value()) + "}")
                .toList();
    }

    static List<String> atomicTypes(Object table) {
        return Values.atomicTypes(table).entrySet().stream()
                .map(type -> type.getKey() + ": " + list(type.getValue()))
                .toList();
    }

    static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(joining(", ", "[", "]"));
    }

    static String size(long bytes) {
        return bytes == Long.MAX_VALUE ? "unlimited" : Sizes.format(bytes);
    }

    static String time(double nanos) {
        if (nanos >= 1e6) {
            return digits(nanos, -6) + " ms";
        }
        return nanos >= 1e3 ? digits(nanos, -3) + " us" : digits(nanos, 0) + " ns";
    }

    /** Figures that UCX or perftest printed are short only in MiB/s. */
    static String bandwidth(double bytesPerNano) {
        String decimal = bytesPerNano >= 1 ? digits(bytesPerNano, 0) + " GB/s" : digits(bytesPerNano, 3) + " MB/s";
        String binary = new BigDecimal(bytesPerNano * 1e9 / (1 << 20))
                        .setScale(2, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                + " MiB/s";
        return binary.length() < decimal.length() && Bandwidths.parse(binary) == bytesPerNano ? binary : decimal;
    }

    private static String figure(Key key, double value) {
        return key.unit() == Unit.TIME ? time(value) : bandwidth(value);
    }

    /** The fewest digits that give the same double, with the point moved right by {@code shift}. */
    private static String digits(double value, int shift) {
        BigDecimal exact = new BigDecimal(value);
        int precision = 1;
        while (exact.round(new MathContext(precision)).doubleValue() != value) {
            precision++;
        }
        BigDecimal shortest =
                exact.round(new MathContext(precision)).scaleByPowerOfTen(shift).stripTrailingZeros();
        return shortest.scale() > 30 ? shortest.toString() : shortest.toPlainString();
    }
}
