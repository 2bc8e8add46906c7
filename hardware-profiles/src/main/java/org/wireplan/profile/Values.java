package org.wireplan.profile;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.wireplan.input.InputException;
import org.wireplan.profile.Key.Unit;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Counts;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;
import org.wireplan.words.Words;

/** Reads single values, and holds every value to its key's type and range. Errors do not name the key. */
final class Values {
    private static final double LONGEST_NANOS = 3.6e12;
    private static final double SLOWEST_BYTES_PER_NANO = 1e-9;
    private static final double FASTEST_BYTES_PER_NANO = 1e18;

    private Values() {}

    static String expected(Key key) {
        return switch (key.unit()) {
            case TIME -> "a time, such as 100 ns";
            case BANDWIDTH -> "a bandwidth, such as 10 GB/s";
            case SIZE -> "a size, such as 4 KiB";
            case COUNT -> "a whole number";
            case FLAG -> "true or false";
            case DRIVER -> "hardware or cpu";
            case FABRIC -> "a fabric, such as infiniband";
            case BANDWIDTHS -> "a list of bandwidths, such as [25 GB/s, 12 GB/s]";
            case ATOMIC_TYPES -> "operations for each datatype, such as {int64: [sum, cswap]}";
        };
    }

    static Object scalar(Key key, String text) {
        return switch (key.unit()) {
            case TIME -> BySize.of(Times.parse(text));
            case BANDWIDTH -> BySize.of(bandwidth(text));
            case SIZE -> size(text);
            case COUNT -> count(text);
            case FLAG -> Words.flag(text);
            case DRIVER -> word(text);
            case FABRIC -> FabricKind.parse(text);
            case BANDWIDTHS -> List.of(bandwidth(text));
            case ATOMIC_TYPES -> throw new InputException("\"" + text + "\" is not " + expected(key) + ".");
        };
    }

    static double bandwidth(String text) {
        return text.strip().equals("0") ? 0 : Bandwidths.parse(text);
    }

    static long size(String text) {
        return Set.of("unlimited", "inf").contains(word(text)) ? Long.MAX_VALUE : Sizes.parse(text);
    }

    static long count(String text) {
        return Counts.parse(text)
                .orElseThrow(() -> new InputException(
                        "\"" + text + "\" is not a count. Expected a positive whole number, such as 8."));
    }

    static String word(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    /** The value as a {@link Setting} holds it. A plain number stands for the same figure at every size. */
    static Object checked(Key key, Object value) {
        Unit unit = key.unit();
        if ((unit == Unit.TIME || unit == Unit.BANDWIDTH) && value instanceof Number number) {
            return checked(key, BySize.of(number.doubleValue()));
        } else if ((unit == Unit.TIME || unit == Unit.BANDWIDTH) && value instanceof BySize bands) {
            return checkedBands(unit, bands);
        } else if ((unit == Unit.SIZE || unit == Unit.COUNT) && value instanceof Number number) {
            return checkedWhole(key, number instanceof Long whole ? whole : Math.round(number.doubleValue()));
        } else if (unit == Unit.BANDWIDTHS && value instanceof List<?> list) {
            return rails(list);
        } else if (unit == Unit.ATOMIC_TYPES && value instanceof Map<?, ?> table) {
            return atomicTypes(table);
        } else if ((unit == Unit.FLAG && value instanceof Boolean)
                || (unit == Unit.FABRIC && value instanceof FabricKind)
                || (unit == Unit.DRIVER && (value.equals("hardware") || value.equals("cpu")))) {
            return value;
        }
        throw new InputException("\"" + value + "\" is not " + expected(key) + ".");
    }

    static List<Double> rails(Object list) {
        return ((List<?>) list)
                .stream()
                        .map(rail -> checkedBandwidth(((Number) rail).doubleValue()))
                        .toList();
    }

    /** An unmodifiable copy in the order of the enums, without the types that have no operation. */
    static Map<Datatype, Set<AtomicOp>> atomicTypes(Object table) {
        Map<Datatype, Set<AtomicOp>> copy = new EnumMap<>(Datatype.class);
        ((Map<?, ?>) table).forEach((type, listed) -> {
            Set<AtomicOp> ops = EnumSet.noneOf(AtomicOp.class);
            ((Iterable<?>) listed).forEach(op -> ops.add(checkedOp((Datatype) type, (AtomicOp) op)));
            if (!ops.isEmpty()) {
                copy.put((Datatype) type, Collections.unmodifiableSet(ops));
            }
        });
        return Collections.unmodifiableMap(copy);
    }

    static AtomicOp checkedOp(Datatype type, AtomicOp op) {
        if (type.isFloatingPoint() && op.needsIntegers()) {
            throw new InputException(op + " needs an integer type, which " + type + " is not.");
        }
        return op;
    }

    /** Sizes and counts stay within the key's range, and {@code unlimited} stays so. */
    static Object scaled(Setting setting, double factor) {
        Object value = setting.value();
        if (value instanceof BySize bands) {
            return new BySize(bands.bands().stream()
                    .map(band -> new BySize.Band(band.upToBytes(), band.value() * factor))
                    .toList());
        } else if (value instanceof Long whole) {
            Domain domain = setting.key().domain();
            long wanted = whole == Long.MAX_VALUE ? whole : Math.round(whole * factor);
            return Math.max(domain.zero() ? 0 : 1, Math.min(domain.most(), wanted));
        } else if (value instanceof List<?> list) {
            return rails(list).stream().map(rail -> rail * factor).toList();
        }
        throw new InputException(setting.key() + " is not a number, so it cannot be scaled.");
    }

    private static BySize checkedBands(Unit unit, BySize bands) {
        long previous = -1;
        for (BySize.Band band : bands.bands()) {
            if (band.upToBytes() <= previous) {
                throw new InputException("each band's up_to must be larger than the one before.");
            }
            previous = band.upToBytes();
            if (unit == Unit.BANDWIDTH) {
                checkedBandwidth(band.value());
            } else if (!(band.value() >= 0 && band.value() <= LONGEST_NANOS)) {
                throw new InputException(Times.format(band.value()) + " is not a time from zero to one hour.");
            }
        }
        return bands;
    }

    private static double checkedBandwidth(double value) {
        if (!(value >= SLOWEST_BYTES_PER_NANO && value <= FASTEST_BYTES_PER_NANO)) {
            throw new InputException(
                    value == 0 ? "a bandwidth cannot be zero." : "a bandwidth must be finite and at least 1 B/s.");
        }
        return value;
    }

    private static long checkedWhole(Key key, long value) {
        if (value < 0 || (value == 0 && !key.allowsZero())) {
            throw new InputException("it cannot be " + (value < 0 ? "negative" : "zero") + ". Expected "
                    + (key.unit() == Unit.SIZE ? "a size of at least 1 B." : "at least 1."));
        }
        long most = key.domain().most();
        if (value > most) {
            throw new InputException(
                    ValueText.of(key, value) + " is too large. The most is " + ValueText.of(key, most) + ".");
        }
        return value;
    }
}
