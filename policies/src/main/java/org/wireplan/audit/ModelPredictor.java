package org.wireplan.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Predictor;
import org.wireplan.advice.Ratio;
import org.wireplan.input.InputException;
import org.wireplan.knob.KnobSetting;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;

/** Predicts by a profile under the library's rules. The gain is by how much the mix's mean time over the best one falls. */
final class ModelPredictor implements Predictor {
    private final LibraryPolicy start;
    private final Rater rater;
    private final FitCoverage coverage;
    private final SideEffects sideEffects;

    ModelPredictor(LibraryPolicy start, HardwareProfile machine, List<Demand> demands) {
        this.start = start;
        this.rater = new Rater(start, machine, demands);
        this.coverage = new FitCoverage(machine.transferFit(), start.library());
        List<TargetState> targets = demands.stream()
                .map(demand -> demand.op().conditions().target())
                .distinct()
                .toList();
        this.sideEffects = new SideEffects(
                start,
                machine,
                demands.stream().map(demand -> demand.op().peer()).collect(Collectors.toSet()),
                targets.size() == 1 ? targets.get(0) : TargetState.READY);
    }

    Rater rater() {
        return rater;
    }

    /** Empty if the values do not go with each other, or with the other knobs. */
    Optional<LibraryPolicy> policy(Map<String, String> settings) {
        try {
            return Optional.of(start.with(settings.entrySet().stream()
                    .map(setting -> new KnobSetting(setting.getKey(), setting.getValue(), "", false))
                    .toList()));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<Ratio> gain(Map<String, String> settings) {
        return policy(settings).flatMap(rater::rate).map(after -> {
            List<Ratio> gains = IntStream.range(0, after.size())
                    .mapToObj(i -> gain(rater.baseline().get(i), after.get(i)))
                    .toList();
            return new Ratio(overall(gains, Ratio::value), overall(gains, Ratio::low), overall(gains, Ratio::high));
        });
    }

    @Override
    public List<Effect> effects(Map<String, String> settings) {
        return sideEffects.of(policy(settings).orElseThrow());
    }

    @Override
    public Basis basis(Map<String, String> settings) {
        return Basis.MODEL;
    }

    /** On a calibrated profile, what was not measured can count only as a loss. */
    private Ratio gain(Rating before, Rating after) {
        double gain = before.timeNanos() / after.timeNanos();
        Operation op = before.demand().op();
        return coverage.fit() == null || coverage.concerns(op)
                ? coverage.bounded(gain, op, before.protocol(), after.protocol())
                : new Ratio(gain, Math.min(1, gain), gain);
    }

    private double overall(List<Ratio> gains, ToDoubleFunction<Ratio> figure) {
        List<Rating> before = rater.baseline();
        List<Rating> after = IntStream.range(0, before.size())
                .mapToObj(i -> {
                    Rating old = before.get(i);
                    return new Rating(
                            old.demand(),
                            old.protocol(),
                            old.rule(),
                            old.timeNanos() / figure.applyAsDouble(gains.get(i)),
                            old.bestProtocol(),
                            old.bestNanos());
                })
                .toList();
        return (1 + Regret.of(before).mean()) / (1 + Regret.of(after).mean());
    }
}
