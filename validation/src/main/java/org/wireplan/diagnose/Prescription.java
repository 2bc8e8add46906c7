package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.SettingsSearch;
import org.wireplan.advice.Verdicts;
import org.wireplan.audit.SideEffects;
import org.wireplan.diagnose.Diagnosis.Finding;
import org.wireplan.export.ShellFile;
import org.wireplan.input.InputException;
import org.wireplan.knob.KnobSetting;
import org.wireplan.knob.Remedy;
import org.wireplan.measurement.Observation;
import org.wireplan.operation.TargetState;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.policy.Stack;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/**
 * The one set of settings that all the curves together speak for.
 *
 * @param baseline the variables of the run that the gain is against
 * @param reason why no change is advised; empty if one is
 * @param runs commands that would settle what is still open, or confirm settings that were not run
 */
public record Prescription(
        Recommendation recommendation, SortedMap<String, String> baseline, String reason, List<String> runs) {
    private static final double LEAST_GAIN = 1.02;
    private static final double PRICE_OF_A_VARIABLE = 0.005;

    /** More runs than this are a search of their own, and comparing each with each would take long. */
    private static final int MOST_CURVES = 200;

    public Prescription {
        baseline = Collections.unmodifiableSortedMap(new TreeMap<>(baseline));
        runs = List.copyOf(runs);
    }

    static Prescription none(String reason) {
        return new Prescription(Recommendation.none(Basis.MEASUREMENT), new TreeMap<>(), reason, List.of());
    }

    static Prescription of(List<Finding> findings, Diagnosis.Options options) {
        if (findings.size() > MOST_CURVES) {
            return none("Settings are advised from " + MOST_CURVES + " curves at most.");
        }
        List<Runs> stacks = Runs.among(findings);
        if (stacks.size() != 1) {
            return none(
                    stacks.isEmpty()
                            ? "There is no curve of a transfer."
                            : "The curves are of " + stacks.size() + " different stacks. Give those of one at a time.");
        }
        Runs runs = stacks.get(0);
        boolean low = runs.defaults().values().stream()
                .anyMatch(finding -> finding.level().isLow());
        if (runs.ambiguous() || runs.defaults().values().stream().anyMatch(Finding::erratic)) {
            return none(
                    low
                            ? "Fix the level first."
                            : runs.ambiguous()
                                    ? "Curves that timed the same thing disagree, and their logs show no variable that sets them apart."
                                    : "The curve is too erratic to judge by.");
        }
        List<HardwareProfile> machines =
                runs.sample().libraries().isEmpty() ? List.of() : StandIn.all(runs.sample(), options);
        Switches switches = new Switches(runs, machines);
        List<Map<String, String>> candidates = runs.all().keySet().stream()
                .filter(settings -> !settings.isEmpty()
                        && runs.under(settings).values().stream()
                                .noneMatch(finding -> finding.level().isLow() || finding.erratic()))
                .filter(settings -> settings.keySet().stream().allMatch(new Stack(runs.with(settings))::mayRead))
                .toList();

        SettingsSearch search = new SettingsSearch(
                new CurvePredictor(runs, switches, model(runs, machines)),
                LEAST_GAIN,
                PRICE_OF_A_VARIABLE,
                options.allowLoss());
        Recommendation run = search.best(candidates);
        // What was run comes before what is inferred.
        Recommendation best = low || !run.settings().isEmpty()
                ? run
                : search.best(switches.candidates()).without(run.leftOut());
        if (!best.settings().isEmpty()) {
            return new Prescription(best, runs.baseline(), "", NextRuns.of(runs, best.settings()));
        }
        if (low) {
            return none("Fix the level first.");
        }
        Optional<Map<String, String>> trial = best.leftOut()
                .filter(other -> other.harms().stream().noneMatch(harm -> harm.basis() == Basis.MEASUREMENT))
                .<Map<String, String>>map(Recommendation::settings)
                .or(() -> suggested(runs));
        List<String> next = runs.sample().libraries().isEmpty()
                        || (trial.isEmpty() && runs.sample().experiment().op() != OperationKind.SEND)
                ? List.of()
                : NextRuns.of(runs, trial.orElse(Map.of()));
        return new Prescription(
                best,
                runs.baseline(),
                runs.sample().libraries().isEmpty() && candidates.isEmpty()
                        ? "The library is not known."
                        : trial.isPresent() && !next.isEmpty()
                                ? "These logs do not rule out harm."
                                : "Nothing in these logs shows a safe gain.",
                next);
    }

    /** The settings as a file that a POSIX shell can source. */
    public String script() {
        List<String> comments = new ArrayList<>(List.of("Settings by wireplan diagnose."));
        baseline.forEach((name, value) -> comments.add("Measured with " + name + "=" + value));
        comments.add(
                reason.isEmpty()
                        ? "Gain: " + Verdicts.of(recommendation.gain()) + ", by " + recommendation.basis() + "."
                        : "No change is advised. " + reason);
        comments.addAll(Verdicts.slower(recommendation));
        Verdicts.leftOut(recommendation).ifPresent(comments::add);
        return ShellFile.of(comments, recommendation.settings());
    }

    /** The likeliest variable for the greatest cliff, with any that it needs beside it. */
    private static Optional<Map<String, String>> suggested(Runs runs) {
        return runs.defaults().values().stream()
                .flatMap(finding -> finding.cliffs().stream())
                .sorted(Cliff.GREATEST_FIRST)
                .map(cliff -> KnobSetting.shownIn(Stream.concat(
                                cliff.trials().stream().limit(1),
                                cliff.trials().stream()
                                        .skip(1)
                                        .takeWhile(trial -> trial.applies().contains(Remedy.WITH_IT)))
                        .map(Cliff.Trial::assignment)
                        .collect(Collectors.joining(" "))))
                .filter(trial -> !trial.isEmpty() && !runs.all().containsKey(trial))
                .findFirst();
    }

    /** By the uppermost library whose rules are known, on the first machine where it runs under the baseline's variables. */
    private static Function<Map<String, String>, List<Effect>> model(Runs runs, List<HardwareProfile> machines) {
        Observation seen = runs.sample();
        return settings -> {
            for (Library library : List.of(Library.OPEN_MPI, Library.MPICH, Library.UCX, Library.LIBFABRIC)) {
                Optional<LibraryPolicy> before = StandIn.policy(library, runs.baseline())
                        .filter(policy -> seen.libraries().contains(library) || !library.runsOverOthers());
                Optional<LibraryPolicy> after = StandIn.policy(library, runs.with(settings))
                        .filter(policy -> !before.equals(Optional.of(policy)));
                for (HardwareProfile machine :
                        before.isPresent() && after.isPresent() ? machines : List.<HardwareProfile>of()) {
                    try {
                        List<Effect> effects = new SideEffects(
                                        before.get(),
                                        machine,
                                        List.of(seen.sharesMemory() ? Peer.NODE : Peer.REMOTE),
                                        TargetState.READY)
                                .of(after.get());
                        if (!effects.isEmpty()) {
                            return effects;
                        }
                    } catch (InputException otherStack) {
                        // The variables leave the library no transport on this machine.
                    }
                }
            }
            return List.of();
        };
    }
}
