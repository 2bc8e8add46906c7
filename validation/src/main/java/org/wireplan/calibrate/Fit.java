package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;
import org.wireplan.profile.SiteThreshold;

/** The best hypothesis, written down as a profile in which each value says how it was found. */
record Fit(
        ProfileDocument document,
        List<Parameter> parameters,
        List<Key> untouched,
        List<FittedThresholds.Found> thresholds) {
    private static final int MOST_FILES_NAMED = 3;

    static Fit of(Problem problem) {
        Search search = new Search(problem);
        Hypothesis best = search.run();
        List<Parameter> parameters = new ArrayList<>(Ranges.of(best, search.residuals(), search.rivals()));
        parameters.addAll(InjectLimits.of(problem, best));
        parameters.addAll(PacketChoices.changes(best.packets(), problem.packets()));
        ProfileDocument document = problem.start();
        for (Key key : parameters.stream().map(Parameter::key).distinct().toList()) {
            document = with(
                    document,
                    parameters.stream().filter(each -> each.key() == key).toList(),
                    problem);
        }
        List<FittedThresholds.Found> thresholds =
                FittedThresholds.of(problem, best, document.profile().withoutThresholds());
        List<SiteThreshold> pins =
                thresholds.stream().map(FittedThresholds.Found::pin).toList();
        List<SiteThreshold> kept = document.thresholds().stream()
                .filter(old -> !FittedThresholds.isReplaced(old, pins))
                .toList();
        String description = "Fitted to " + files(problem) + ", starting from "
                + problem.start().name();
        List<Key> untouched = document.settings().stream()
                .map(Setting::key)
                .filter(key -> Start.isCost(key) && parameters.stream().noneMatch(each -> each.key() == key))
                .toList();
        return new Fit(
                document.withThresholds(
                                Stream.concat(pins.stream(), kept.stream()).toList())
                        .named("calibrated", description),
                List.copyOf(parameters),
                untouched,
                thresholds);
    }

    private static ProfileDocument with(ProfileDocument document, List<Parameter> bands, Problem problem) {
        Parameter last = bands.get(bands.size() - 1);
        Object value = Start.isCost(last.key())
                ? new BySize(bands.stream()
                        .map(band -> new BySize.Band(band.toBytes(), band.value()))
                        .toList())
                : (Object) Math.round(last.value());
        if (!Start.isCost(last.key())
                && document.setting(last.key()).orElseThrow().value().equals(value)) {
            return document;
        }
        String ranges = bands.stream()
                .map(Parameter::range)
                .filter(range -> !range.isEmpty())
                .collect(Collectors.joining("; "));
        String within = ranges.isEmpty() ? "" : " (" + ranges + ")";
        Provenance provenance = bands.stream().anyMatch(Parameter::determined)
                ? Provenance.fitted(files(problem) + within)
                : Provenance.estimate("Fits " + files(problem) + ", which does not determine it" + within);
        return document.with(last.key(), value, provenance);
    }

    private static String files(Problem problem) {
        List<String> names = problem.curves().stream()
                .map(curve -> curve.file().replaceAll(".*[/\\\\]", ""))
                .map(name -> name.equals("-") ? "standard input" : name)
                .distinct()
                .toList();
        return names.size() > MOST_FILES_NAMED
                ? names.get(0) + " and " + (names.size() - 1) + " other files"
                : String.join(", ", names);
    }
}
