package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Sweep;
import org.wireplan.validate.Trial;
import org.wireplan.validate.Validation;
import org.wireplan.validate.Validator;

/** What {@code validate} does, on smaller sizes so that every machine fits in the build. */
class SweepsTest {
    private static final long LARGEST_BYTES = 512 << 10;
    /** The model was mended on machines 1 to 44, so only those from here on are evidence. */
    private static final int FIRST_FRESH = 45;

    private static final int FRESH_MACHINES = Integer.getInteger("wireplan.sweeps", 8);
    /** docs/accuracy.md says how these miss. */
    private static final Set<Long> KNOWN_MISSES = Set.of(46L, 57L);

    static Stream<Named<HardwareProfile>> machines() {
        return Stream.concat(
                Profiles.builtInNames().stream()
                        .map(name -> Named.of(name, Profiles.load(name).profile())),
                LongStream.rangeClosed(1, 3)
                        .mapToObj(seed -> Named.of(
                                "random " + seed, RandomMachines.of(seed).profile())));
    }

    @ParameterizedTest
    @MethodSource("machines")
    void everyByteArrivesWithinTheLimitsOnErrorAndRegret(HardwareProfile machine) {
        Validation validation = sweep(machine);

        assertThat(validation.passes(Limits.STANDARD))
                .as(() -> validation.failures(1) + " " + validation.worstErrors(1) + " " + validation.regret())
                .isTrue();
    }

    @Test
    void machinesThatTheModelWasNotMendedOnPassButForTheKnownMisses() {
        List<Trial> trials = new ArrayList<>();
        List<Long> missed = new ArrayList<>();
        long[] seeds =
                LongStream.range(FIRST_FRESH, FIRST_FRESH + FRESH_MACHINES).toArray();
        for (long seed : seeds) {
            Validation validation = sweep(RandomMachines.of(seed).profile());
            assertThat(validation.unverified()).as("machine %d", seed).isEmpty();
            validation.cases().forEach(each -> trials.addAll(each.trials()));
            if (!validation.passes(Limits.STANDARD)) {
                System.out.printf(
                        Locale.ROOT,
                        "machine %d: worst error %.3f, worst regret %.3f%n",
                        seed,
                        validation.error().max(),
                        validation.regret().max());
                missed.add(seed);
            }
        }
        Errors.report(trials);

        assertThat(missed)
                .isEqualTo(LongStream.of(seeds)
                        .boxed()
                        .filter(KNOWN_MISSES::contains)
                        .toList());
    }

    private static Validation sweep(HardwareProfile machine) {
        Validation validation = Validator.of(Planner.on(machine))
                .run(new Sweep(Sweep.STANDARD.kinds(), Sweep.STANDARD.goals(), LARGEST_BYTES));
        assertThat(validation.cases().size()).isGreaterThanOrEqualTo(500);
        return validation;
    }
}
