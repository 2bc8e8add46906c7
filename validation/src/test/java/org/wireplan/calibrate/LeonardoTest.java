package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.SharedData;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/** Open MPI's collectives on CINECA's Leonardo, as measured by PICO (De Sensi and Pasqualoni, MIT licence). */
class LeonardoTest {
    /** One step of an allgather ring on 32 nodes, in place of a ping-pong. */
    private static final String CURVE =
            "size,time_us\n8,1.53\n64,1.63\n256,1.97\n2048,2.71\n16384,6.35\n131072,28.2\n1048576,65.8\n8388608,383\n";

    private static ProfileDocument fitted;
    private static Measurements measured;
    private static CollectiveScore score;

    @BeforeEach
    void scoreAProfileThatIsFittedToTheCurveAlone() {
        Path file = SharedData.path("public/collectives/leonardo.csv");
        if (score == null) {
            measured = Measurements.read(file);
            fitted = Calibration.fit(
                    Measurements.read(List.of(new TextFile("ring.csv", CURVE))),
                    Profiles.load(System.getProperty("wireplan.start", "ib-edr")));
            score = CollectiveScore.of(fitted.profile(), measured, Optional.empty());
        }
    }

    @Test
    void theChoicesAreNearTheBestAndSeldomSlowerThanTheDefault() {
        System.out.printf(
                Locale.ROOT,
                "leonardo: regret %.3f, %d cells slower and %d faster%n",
                score.meanRegret(CollectiveScore.Cell::chosen),
                slower(score),
                score.cells().stream().filter(cell -> cell.slowdown() < 1 / 1.1).count());
        assertThat(score.times()).hasSize(734);
        assertThat(score.cells()).hasSize(190);
        assertThat(score.meanRegret(CollectiveScore.Cell::standard)).isCloseTo(1.299, within(0.001));
        assertThat(score.meanRegret(CollectiveScore.Cell::chosen)).isLessThanOrEqualTo(1.08);
        assertThat(slower(score)).isLessThanOrEqualTo(190 / 50);
    }

    @Test
    void calibratingOnATenthOfTheCellsDoesNoHarmOnTheRest() {
        int draws = Integer.getInteger("wireplan.draws", 20);
        double[] regrets = new double[2];
        double[] slower = new double[2];
        double[] errors = new double[2];
        for (int seed = 0; seed < draws; seed++) {
            List<Operation> cells = new ArrayList<>(
                    score.cells().stream().map(CollectiveScore.Cell::op).toList());
            Collections.shuffle(cells, new Random(seed + Long.getLong("wireplan.first", 0)));
            Set<Operation> seen = Set.copyOf(cells.subList(0, 19));
            Measurements tenth = new Measurements(
                    List.of(),
                    measured.collectives().stream()
                            .filter(time -> seen.contains(time.op()))
                            .toList(),
                    List.of(),
                    List.of(),
                    Map.of());
            List<HardwareProfile> profiles = List.of(
                    fitted.profile(),
                    CollectiveScore.corrected(fitted, tenth, Optional.empty()).profile());
            for (int side = 0; side < 2; side++) {
                CollectiveScore rest = unseen(profiles.get(side), seen);
                regrets[side] += rest.meanRegret(CollectiveScore.Cell::chosen) / draws;
                slower[side] += (double) slower(rest) / draws;
                errors[side] += rest.errors().median() / draws;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "leonardo: regret %s, slower %s, median error %s%n",
                Arrays.toString(regrets),
                Arrays.toString(slower),
                Arrays.toString(errors));

        assertThat(regrets[1]).isLessThanOrEqualTo(regrets[0]);
        assertThat(slower[1]).isLessThanOrEqualTo(slower[0]);
        assertThat(errors[1]).isLessThan(errors[0]);
    }

    /** The model's prices are the same in every draw, so only their corrections are made again. */
    private static CollectiveScore unseen(HardwareProfile profile, Set<Operation> seen) {
        Planner planner = Planner.on(profile).with(Library.OPEN_MPI.policy());
        List<CollectiveScore.Timed> times = score.times().stream()
                .filter(timed -> !seen.contains(timed.measured().op()))
                .map(timed -> new CollectiveScore.Timed(
                        timed.measured(),
                        timed.library(),
                        planner.corrections(timed.measured().op()).apply(timed.predicted()),
                        timed.isDefault()))
                .toList();
        return new CollectiveScore(times, List.of(), List.of(), List.of()).withCells(profile, Optional.empty());
    }

    private static long slower(CollectiveScore scored) {
        return scored.cells().stream().filter(cell -> cell.slowdown() > 1.1).count();
    }
}
