package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.wireplan.measurement.OsuLogs.OB1;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.wireplan.advice.Recommendation;
import org.wireplan.audit.KnobSearch;
import org.wireplan.audit.StandardMix;
import org.wireplan.input.TextFile;
import org.wireplan.knob.KnobSetting;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.OsuLogs;
import org.wireplan.measurement.SharedData;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;

class UnderPolicyTest {
    private static final LibraryPolicy OPEN_MPI = Library.OPEN_MPI.policy();

    private static HardwareProfile fitted(Measurements logs) {
        return Calibration.of(logs, Profiles.load("shm")).document().profile();
    }

    private static Recommendation exported(HardwareProfile machine, LibraryPolicy policy) {
        return KnobSearch.of(
                        policy,
                        machine,
                        StandardMix.of(
                                List.of(Operation.of(OperationKind.SEND, 8).withPeer(Peer.NODE)), machine))
                .recommendation();
    }

    @Test
    void aFitUnderOneLimitPredictsAnotherAndRecordsWhatItCovered() {
        Calibration fit =
                Calibration.of(OsuLogs.read(OsuLogs.both(OB1, 4016, 1)).under(OPEN_MPI), Profiles.load("shm"));
        Score other = Score.of(
                fit.document().profile(),
                OsuLogs.read(OsuLogs.both(OB1 + " OMPI_MCA_btl_sm_eager_limit=1104", 1024, 1))
                        .under(OPEN_MPI));

        assertThat(other.curves())
                .flatExtracting(Score.Scored::rows)
                .filteredOn(row -> row.sizeBytes() == 2048)
                .hasSize(2)
                .allMatch(row -> row.protocol().equals("rget") && row.isWithinInterval());
        assertThat(fit.document().fit().orElseThrow().of(OperationKind.SEND, Goal.LATENCY, Memory.HOST, Peer.NODE))
                .extracting(FitRecord.Covered::protocol, FitRecord.Covered::fromBytes, FitRecord.Covered::toBytes)
                .containsExactly(
                        tuple("send_inline", 1L, 256L), tuple("eager", 512L, 2048L), tuple("rget", 4096L, 4L << 20));
        assertThat(Profiles.read(new TextFile("fit.yaml", Profiles.write(fit.document()))))
                .isEqualTo(fit.document());
    }

    @Test
    void anExportStaysWithinTheMeasurements() {
        LibraryPolicy ob1 = OPEN_MPI.under(KnobSetting.shownIn(OB1));
        Measurements logs = OsuLogs.read(OsuLogs.both(OB1, 4016, 1));
        Recommendation advice = exported(fitted(logs.under(OPEN_MPI)), ob1);

        assertThat(advice.settings())
                .as("no run shows a rendezvous without CMA")
                .containsOnlyKeys("OMPI_MCA_btl_sm_eager_limit");
        assertThat(Long.parseLong(advice.settings().get("OMPI_MCA_btl_sm_eager_limit")))
                .isBetween(4097L, 16384L);
        assertThat(exported(fitted(logs), ob1).settings())
                .as("a fit without the rules only guesses the protocols")
                .isEmpty();
    }

    @Test
    void aHundredCopiesFitAsOneDoes() {
        String log = OsuLogs.latency("", size -> 1000 + OsuLogs.oneWay(size, 8192));
        Calibration one = Calibration.of(OsuLogs.read(log), Profiles.load("ib-edr"));
        Calibration hundred = Calibration.of(OsuLogs.read(log.repeat(100)), Profiles.load("ib-edr"));

        assertThat(hundred.parameters()).isEqualTo(one.parameters());
        assertThat(hundred.score().errors()).isEqualTo(one.score().errors());
    }

    /** Prints the figures in docs/calibrating.md. */
    @Test
    void aThresholdThatIsLeftOutIsPredictedFromTheOtherRuns() {
        List<Score.Row> changed = new ArrayList<>();
        for (String stack : List.of("ob1-sm", "ob1-tcp", "ucx-shm", "ucx-tcp", "mpich-shm")) {
            Measurements all = Measurements.read(SharedData.path("own/what-if/" + stack + ".csv"))
                    .under(stack.startsWith("mpich") ? Library.MPICH.policy() : OPEN_MPI);
            List<Score.Row> own = all.curves().stream()
                    .map(curve -> curve.environment().label())
                    .distinct()
                    .filter(label -> label.matches("\\S*(RNDV_THRESH|eager_limit)=\\S*|.*P2P_THRESHOLD.*"))
                    .flatMap(label -> leftOut(all, label, stack.endsWith("tcp") ? "tcp-10g" : "shm"))
                    .toList();
            System.out.println(stack + ": " + Score.Errors.of(own) + ", within "
                    + own.stream().filter(Score.Row::isWithinInterval).count());
            changed.addAll(own);
        }
        System.out.println("all: " + Score.Errors.of(changed) + ", within "
                + changed.stream().filter(Score.Row::isWithinInterval).count());

        assertThat(changed.size()).isGreaterThan(150);
        assertThat(Score.Errors.of(changed).median()).isLessThanOrEqualTo(0.10);
        assertThat(changed.stream().filter(Score.Row::isWithinInterval).count())
                .isGreaterThanOrEqualTo(Math.round(0.8 * changed.size()));
    }

    /** The sizes at which a setting changes the protocol, as a fit to all other runs predicts them. */
    private static Stream<Score.Row> leftOut(Measurements all, String label, String start) {
        Function<Predicate<String>, Measurements> some = wanted -> all.with(all.curves().stream()
                .filter(curve -> wanted.test(curve.environment().label()))
                .toList());
        HardwareProfile machine = Calibration.of(some.apply(other -> !other.equals(label)), Profiles.load(start))
                .document()
                .profile();
        Function<String, List<Score.Row>> rows = run -> Score.of(machine, some.apply(run::equals)).curves().stream()
                .flatMap(curve -> curve.rows().stream())
                .toList();
        List<Score.Row> defaults = rows.apply("");
        List<Score.Row> predicted = rows.apply(label);
        return IntStream.range(0, predicted.size())
                .filter(i -> !predicted.get(i).protocol().equals(defaults.get(i).protocol()))
                .mapToObj(predicted::get);
    }
}
