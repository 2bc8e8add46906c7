package org.wireplan.cli.run;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.option.Converters;
import org.wireplan.validate.Limits;
import picocli.CommandLine.Option;

/** The limits that a validation is held to. */
final class LimitOptions {
    @Option(
            names = "--median-error",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The limit on the median error. Default: 1%%, and 2%% for collectives.")
    private @Nullable Double medianError;

    @Option(
            names = "--max-error",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The limit on the worst error. Default: 10%%, and 15%% for collectives.")
    private @Nullable Double maxError;

    @Option(
            names = "--mean-regret",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The limit on the mean slowdown against the best protocol. Default: 0.5%%.")
    private double meanRegret = Limits.STANDARD.meanRegret();

    @Option(
            names = "--max-regret",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description = "The limit on the worst slowdown. Default: 5%%, and 15%% for collectives.")
    private @Nullable Double maxRegret;

    Limits get(Limits usual) {
        return new Limits(
                medianError(usual.medianError()),
                maxError(usual.maxError()),
                meanRegret,
                Objects.requireNonNullElse(maxRegret, usual.maxRegret()));
    }

    double medianError(double otherwise) {
        return Objects.requireNonNullElse(medianError, otherwise);
    }

    double maxError(double otherwise) {
        return Objects.requireNonNullElse(maxError, otherwise);
    }
}
