package org.wireplan.benchmarks;

import static org.wireplan.benchmarks.Execute.MANY;
import static org.wireplan.benchmarks.Execute.PUTS;
import static org.wireplan.benchmarks.Turns.Baseline.FEW_RANKS;
import static org.wireplan.benchmarks.Turns.Baseline.MEBIBYTE;
import static org.wireplan.benchmarks.Turns.Baseline.MEBIBYTE_OF_BLOCKS;
import static org.wireplan.benchmarks.Turns.Baseline.PLAIN_COPY;
import static org.wireplan.benchmarks.Turns.Baseline.SHORT_STREAM;
import static org.wireplan.benchmarks.Turns.Baseline.SMPI_ALLREDUCE;
import static org.wireplan.benchmarks.Turns.Baseline.SMPI_PUT;
import static org.wireplan.benchmarks.Turns.Baseline.THOUSAND_RANKS;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The targets, each with its baseline. */
enum Row {
    LOOKUP,
    SIZE,
    TABLE,
    COPY,
    STREAM,
    SCALE,
    COLLECTIVE,
    VALIDATE,
    START,
    LARGE;

    List<Result> measure(Jmh jmh, Effort effort) {
        return switch (this) {
            case LOOKUP ->
                List.of(
                        Result.atMost(
                                2,
                                "lookup in a table",
                                new Pair(jmh.nanos("Lookup.table"), jmh.nanos("Lookup.chainOfIfs"))),
                        Result.noAllocation("  allocated per lookup", jmh.bytes("Lookup.table")));

            case SIZE ->
                List.of(
                        Result.atMost(1.5, "plan at 1 TiB", jmh.inTurns("Planning.tebibyte", MEBIBYTE)),
                        Result.atMost(
                                1.5,
                                "plan with a billion blocks",
                                jmh.inTurns("Planning.billionBlocks", MEBIBYTE_OF_BLOCKS)));
            case TABLE -> List.of(Result.atMost(200, "whole table", jmh.inTurns("Planning.table", MEBIBYTE)));
            case COPY ->
                List.of(Result.asFast(0.9, "execute a 4 MiB put", jmh.inTurns("Execute.largePut", PLAIN_COPY)));
            case STREAM -> stream(jmh);
            case SCALE ->
                List.of(
                        tenTimes("operations", jmh.inTurns("Execute.longStream", SHORT_STREAM)),
                        tenTimes("ranks", jmh.inTurns("Execute.manyRanks", FEW_RANKS)));
            case COLLECTIVE ->
                List.of(
                        Result.atMost(
                                10, "plan on 1,048,576 ranks", jmh.inTurns("Planning.millionRanks", THOUSAND_RANKS)),
                        againstSmpi(
                                10, "execute on 1,024 ranks", () -> jmh.inTurns("Execute.allreduce", SMPI_ALLREDUCE)));
            case VALIDATE -> Commands.validateOnTwoCores(effort);
            case LARGE -> LargeCases.measure(effort);
            case START -> List.of(Commands.startUp(effort));
        };
    }

    /** A run allocates its queues once, so the bytes per put are those that the longer run adds. */
    private static List<Result> stream(Jmh jmh) {

        double added = jmh.bytes("Execute.longStream") * MANY * PUTS - jmh.bytes("Execute.stream") * PUTS;
        return List.of(
                againstSmpi(100, "execute a stream, per 8 B put", () -> jmh.inTurns("Execute.stream", SMPI_PUT)),
                Result.noAllocation("  allocated per put", Math.max(0, added) / ((MANY - 1) * PUTS)));
    }

    private static Result againstSmpi(double times, String what, Supplier<Pair> timing) {
        if (!Processes.isOnPath("smpicc")) {
            return Result.skipped(what, "no smpicc; Debian has it in libsimgrid-dev");
        }
        Smpi.build();
        return Result.asFast(times, what, timing.get());
    }

    private static Result tenTimes(String what, Pair pair) {
        return Result.atMost(1.3, "per message, 10x the " + what, pair);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
