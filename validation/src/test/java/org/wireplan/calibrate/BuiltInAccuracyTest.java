package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.calibrate.Score.Errors;
import org.wireplan.measurement.SharedData;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/** Scores built-in profiles on public files of their kind of machine, and prints the figures of docs/calibrating.md. */
class BuiltInAccuracyTest {
    @ParameterizedTest
    @CsvSource({
        "ib-edr, 69, imb_pingpong__edr__alaska osu_bw__edr__alaska osu_latency__edr__alaska",
        "efa, 46, osu_bw__efa__aws-eks osu_latency__efa__aws-eks",
        "slingshot-11, 75, fi_pingpong__slingshot11__hpe-docs osu_bw_HH_DD__slingshot11__alps"
                + " osu_bibw_latency_DD__slingshot11__olivia-craympich",
        "shm, 46, imb_pingpong__shm__impi5-old imb_pingpong__shm__isambard"
    })
    void aBuiltInIsNearPublicMeasurements(String name, int points, String files) {
        ProfileDocument machine =
                name.equals("slingshot-11") ? Profiles.load(name).withPart("grace") : Profiles.load(name);
        // Each file is scored by itself: those of different sites are no repeats of each other.
        Errors errors = new Score(
                        Stream.of(files.split(" "))
                                .flatMap(file ->
                                        Score.of(machine.profile(), SharedData.measured(file)).curves().stream())
                                .toList(),
                        List.of())
                .errors();
        System.out.printf(
                Locale.ROOT,
                "%s: %d points, median %.1f%%, 90th percentile %.1f%%, worst %.1f%%%n",
                name,
                errors.points(),
                100 * errors.median(),
                100 * errors.p90(),
                100 * errors.max());
        assertThat(errors.points()).isEqualTo(points);
        assertThat(errors.median()).isLessThan(Score.USEFUL_MEDIAN_ERROR);
    }
}
