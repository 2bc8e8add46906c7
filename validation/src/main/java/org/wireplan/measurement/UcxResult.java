package org.wireplan.measurement;

import java.util.stream.Stream;

/**
 * One row of {@code ucx_perftest}. Its MB are 2^20 bytes.
 *
 * @param index the row's place in the log
 * @param name that of its batch line
 * @param isFinal whether the row says that it ends a run; in CSV and older versions none does
 */
record UcxResult(
        int index,
        String name,
        boolean isFinal,
        double iterations,
        double medianMicros,
        double recentMicros,
        double overallMicros,
        double megabytesPerSecond,
        double messagesPerSecond) {
    /** Whether the earlier row only showed the progress of the run that this one belongs to. */
    boolean continues(UcxResult earlier) {
        return name.equals(earlier.name) && !earlier.isFinal && (isFinal || iterations > earlier.iterations);
    }

    /** The first stated size that agrees with bandwidth and time, or else the roundest that does, or else NaN. */
    double sizeBytes(Stream<String> stated) {
        boolean byRate = 0.5 / messagesPerSecond < 0.0005 / overallMicros;
        double seconds = byRate ? 1 / messagesPerSecond : overallMicros / 1e6;
        double bytes = megabytesPerSecond * 0x1p20 * seconds;
        double rounding =
                bytes * (0.006 / megabytesPerSecond + (byRate ? 0.6 / messagesPerSecond : 0.0006 / overallMicros));
        double slack = Double.isNaN(rounding) ? 0.006 * 0x1p20 * seconds : rounding;
        return stated.map(text -> Row.scaled(text, 1024))
                .filter(size -> Math.abs(size - bytes) <= slack)
                .findFirst()
                .orElseGet(() -> roundest(bytes, slack));
    }

    /** The multiple of the greatest power of two that lies within the rounding, or NaN if that is too wide to tell. */
    private static double roundest(double bytes, double slack) {
        for (double step = 0x1p40; step >= 1 && slack < 0.1 * bytes; step /= 2) {
            double multiple = Math.rint(bytes / step) * step;
            if (multiple > 0 && Math.abs(multiple - bytes) <= slack) {
                return multiple;
            }
        }
        return Double.NaN;
    }
}
