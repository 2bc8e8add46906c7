package org.wireplan.advice;

import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Collectors;
import org.wireplan.units.Sizes;

/** A recommendation's effects in sentences, for a report or a script's comments. */
public final class Verdicts {
    private static final int MOST_SIZES_NAMED = 6;

    private Verdicts() {}

    /** Such as {@code 1.49x (1.40 to 1.58)}. */
    public static String of(Ratio ratio) {
        String value = String.format(Locale.ROOT, "%.2fx", ratio.value());
        return ratio.high() - ratio.low() < 0.005
                ? value
                : value + String.format(Locale.ROOT, " (%.2f to %.2f)", ratio.low(), ratio.high());
    }

    /** A sentence for each operation and goal that loses, or has sizes that do. */
    public static List<String> slower(Recommendation advice) {
        return advice.effects().stream()
                .filter(effect -> !effect.slower().isEmpty())
                .map(effect -> "Slower in " + effect.name() + ", which overall runs at " + of(effect.gain()) + ": "
                        + sizes(effect) + ".")
                .toList();
    }

    /** Why the best settings are not advised, if they are not. */
    public static Optional<String> leftOut(Recommendation advice) {
        return advice.leftOut()
                .map(other -> "Left out: " + other.assignments() + " would gain " + of(other.gain()) + ", but "
                        + other.harms().stream()
                                .findFirst()
                                .map(Verdicts::harm)
                                .orElse("that is inside the profile's error")
                        + ".");
    }

    /** Such as {@code send throughput would run at 0.11x, a clear loss}. */
    public static String harm(Effect effect) {
        if (effect.isClearLoss() || effect.isHarmless() || effect.basis() == Basis.MEASUREMENT) {
            return effect.name() + " would run at " + of(effect.gain())
                    + (effect.isClearLoss() ? ", a clear loss" : "");
        }
        return String.format(
                Locale.ROOT,
                "nothing rules out that %s falls to %.2fx",
                effect.name(),
                effect.gain().low());
    }

    private static String sizes(Effect effect) {
        List<Effect.Size> slower = effect.slower();
        String blocks = effect.variant().contains("strided") ? "blocks of " : "";
        if (slower.size() > MOST_SIZES_NAMED) {
            LongSummaryStatistics span =
                    slower.stream().mapToLong(Effect.Size::bytes).summaryStatistics();
            return String.format(
                    Locale.ROOT,
                    "%s%d sizes from %s to %s (%.2fx at worst)",
                    blocks,
                    slower.size(),
                    Sizes.format(span.getMin()),
                    Sizes.format(span.getMax()),
                    slower.stream()
                            .mapToDouble(size -> size.gain().value())
                            .min()
                            .orElseThrow());
        }
        return blocks
                + slower.stream()
                        .map(size -> String.format(
                                Locale.ROOT,
                                "%s (%.2fx)",
                                Sizes.format(size.bytes()),
                                size.gain().value()))
                        .distinct()
                        .collect(Collectors.joining(", "));
    }
}
