package org.wireplan.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;

/** One line of the report. */
record Result(String what, String ours, String baseline, String ratio, String target, Verdict verdict) {
    private static final String COLUMNS = "%-33s %9s %9s %13s  %-16s %s";

    static final String HEADING = COLUMNS.formatted("what", "measured", "baseline", "ratio", "target", "verdict");

    /** Less than the smallest object in a hundred calls: what is left is the harness's own. */
    private static final double NO_BYTES = 0.16;

    enum Verdict {
        HOLDS,
        MISSED,
        SKIPPED;

        static Verdict of(boolean holds) {
            return holds ? HOLDS : MISSED;
        }
    }

    static Result atMost(double times, String what, Pair pair) {
        double ratio = pair.ratio();
        return timed(what, pair, figure(ratio) + "x", "at most " + figure(times) + "x", ratio <= times);
    }

    /** For a pair of peak sizes of a process. */
    static Result memoryAtMost(double times, String what, Pair bytes) {
        double ratio = bytes.ratio();
        return new Result(
                what,
                Sizes.approximate(bytes.measured()),
                Sizes.approximate(bytes.baseline()),
                figure(ratio) + "x",
                "at most " + figure(times) + "x",
                Verdict.of(ratio <= times));
    }

    static Result asFast(double times, String what, Pair pair) {
        double ratio = 1 / pair.ratio();
        return timed(what, pair, figure(ratio) + "x as fast", "at least " + figure(times) + "x", ratio >= times);
    }

    static Result noAllocation(String what, double bytes) {
        return new Result(
                what, String.format(Locale.ROOT, "%.2f B", bytes), "", "", "none", Verdict.of(bytes < NO_BYTES));
    }

    static Result same(String what, boolean isSame) {
        return new Result(what, isSame ? "same" : "differs", "", "", "same", Verdict.of(isSame));
    }

    static Result skipped(String what, String reason) {
        return new Result(what + " (" + reason + ")", "", "", "", "", Verdict.SKIPPED);
    }

    boolean isMissed() {
        return verdict == Verdict.MISSED;
    }

    String line() {
        return verdict == Verdict.SKIPPED
                ? what + ": skipped"
                : COLUMNS.formatted(what, ours, baseline, ratio, target, isMissed() ? "MISSED" : "holds");
    }

    private static Result timed(String what, Pair pair, String ratio, String target, boolean holds) {
        return new Result(
                what, Times.format(pair.measured()), Times.format(pair.baseline()), ratio, target, Verdict.of(holds));
    }

    private static String figure(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
