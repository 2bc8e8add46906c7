package org.wireplan.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.audit.CollectiveAudit.Swap;
import org.wireplan.audit.RuleSafety;
import org.wireplan.collective.Variant;
import org.wireplan.export.SizeRule;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.tune.CollectiveRuns.Point;
import org.wireplan.tune.CollectiveTuning.Verdict;
import org.wireplan.words.Counted;

/** Times the algorithms that the model cannot tell apart, and then sets a file of the winners against the defaults. */
public final class CollectiveTuner {
    private static final int SEARCH_ROUNDS = 3;
    private static final double SEARCH_SHARE = 0.45;

    private final CollectiveRequest request;
    private final TuningFile file;
    private final Progress progress;
    private final Map<Optional<Variant>, Map<Point, List<Double>>> times = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    private CollectiveTuner(CollectiveRequest request, TuningFile file, Progress progress) {
        this.request = request;
        this.file = file;
        this.progress = progress;
    }

    /** An interrupt ends it as unfinished, with what it has timed. */
    public static CollectiveTuning measure(CollectiveRequest request, TuningFile file, Rig rig, Progress progress) {
        CollectiveTuner tuner = new CollectiveTuner(request, file, progress);
        Operation shape = Operation.of(request.kind(), 0);
        try (ScratchDirectory scratch = new ScratchDirectory(rig)) {
            CollectiveRuns runs = new CollectiveRuns(request, rig, scratch);
            Contenders contenders = runs.contenders();
            shape = contenders.shape();
            if (rig.isLocal() && request.localRanks() > Cores.allowed().size()) {
                tuner.notes.add("There are more ranks than cores, so the times are those of ranks that take turns.");
            }
            return tuner.tune(contenders, runs, scratch);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return tuner.without(shape, Verdict.UNFINISHED);
        }
    }

    /** The runs of one round of the search, for the ranks of the request. Under a launcher, each is taken to have its own node. */
    public static List<String> commands(CollectiveRequest request, TuningFile file, Rig rig) {
        int ranks = rig.isLocal()
                ? request.localRanks()
                : request.ranks()
                        .orElseThrow(() -> new InputException(
                                "--dry-run needs --ranks beside --launcher, since it starts nothing."));
        Path mpicc = rig.program().orElse(Path.of(MpiCommands.PROGRAM));
        MpiCommands commands =
                new MpiCommands(request.library(), mpicc, rig, request.transport(), Path.of("."), CollectiveRuns.NAME);
        List<String> lines = new ArrayList<>(List.of(
                commands.build(Settings.DEFAULTS).toString(),
                "# Each of these runs " + SEARCH_ROUNDS
                        + " times. A file of the winners then runs in turns with the defaults."));
        CollectiveTuner tuner = new CollectiveTuner(request, file, Progress.SILENT);
        tuner.trials(new Contenders(request, ranks, rig.isLocal() ? ranks : 1, rig.inherited()).stretches())
                .forEach((variant, points) ->
                        lines.add(CollectiveRuns.command(commands, request, tuner.settings(variant), points)
                                .toString()));
        return lines;
    }

    private CollectiveTuning tune(Contenders contenders, CollectiveRuns runs, ScratchDirectory scratch)
            throws InterruptedException {
        Operation shape = contenders.shape();
        List<Contenders.Stretch> stretches = contenders.stretches();
        Map<Optional<Variant>, List<Point>> trials = trials(stretches);
        notes.add("The profile " + contenders.profile() + " chose what to time: "
                + Counted.of(trials.size() - 1L, "algorithm") + " beside the default.");
        for (int round = 0; round < SEARCH_ROUNDS && (round == 0 || runs.spent() < SEARCH_SHARE); round++) {
            for (Map.Entry<Optional<Variant>, List<Point>> trial : trials.entrySet()) {
                progress.at("search", runs.spent());
                runs.time(settings(trial.getKey()), trial.getValue())
                        .ifPresent(found -> found.forEach(
                                (point, nanos) -> times.computeIfAbsent(trial.getKey(), first -> new LinkedHashMap<>())
                                        .computeIfAbsent(point, first -> new ArrayList<>())
                                        .add(nanos)));
            }
        }
        List<SizeRule> rules = winners(stretches, shape);
        if (rules.isEmpty()) {
            notes.addAll(runs.troubles());
            return without(shape, times.size() < trials.size() ? Verdict.UNFINISHED : Verdict.KEEP_DEFAULTS);
        }
        scratch.write("rules", List.of(file.text(rules, List.of())));
        Settings following = Settings.DEFAULTS.with(
                file.variables(scratch.folder().resolve("rules").toString()));
        Optional<CollectiveConfirmation> confirmed = CollectiveConfirmation.of(
                request, rules, following, trials.getOrDefault(Optional.<Variant>empty(), List.of()), runs, progress);
        notes.addAll(runs.troubles());
        return confirmed
                .map(found -> new CollectiveTuning(
                        shape,
                        found.verdict(),
                        found.verdict() == Verdict.FASTER ? rules : List.of(),
                        Optional.of(found.gain()),
                        Optional.of(found.control()),
                        found.rounds(),
                        found.rows(),
                        csv(shape),
                        notes))
                .orElseGet(() -> without(shape, Verdict.UNFINISHED));
    }

    /** The default, which has no variant, is timed at every size. */
    private Map<Optional<Variant>, List<Point>> trials(List<Contenders.Stretch> stretches) {
        Map<Optional<Variant>, List<Point>> trials = new LinkedHashMap<>();
        for (Contenders.Stretch stretch : stretches) {
            Stream.concat(
                            Stream.of(Optional.<Variant>empty()),
                            stretch.variants().stream().map(Optional::of))
                    .forEach(variant -> {
                        List<Point> points = trials.computeIfAbsent(
                                trials.keySet().stream()
                                        .filter(known -> label(known).equals(label(variant)))
                                        .findFirst()
                                        .orElse(variant),
                                first -> new ArrayList<>());
                        Stream.of(stretch.first(), stretch.last())
                                .map(size -> new Point(request.kind(), size))
                                .filter(point -> !points.contains(point))
                                .forEachOrdered(points::add);
                    });
        }
        return trials;
    }

    private static String label(Optional<Variant> variant) {
        return variant.map(each -> each.algorithm().name() + "," + each.segmentBytes())
                .orElse("default,0");
    }

    private Settings settings(Optional<Variant> variant) {
        return variant.map(each -> CollectiveRuns.forcing(request, file, each)).orElse(Settings.DEFAULTS);
    }

    private List<SizeRule> winners(List<Contenders.Stretch> stretches, Operation shape) {
        Optional<String> bySize = RuleSafety.conditionOnSizes(request.library(), request.kind());
        if (bySize.isPresent() && !request.allowUnsafe()) {
            notes.add("Only one " + request.kind() + " rule for all sizes is safe unless " + bySize.get()
                    + ". --allow-unsafe tunes by size.");
            Contenders.Stretch last = stretches.get(stretches.size() - 1);
            return times.keySet().stream()
                    .flatMap(Optional::stream)
                    .map(variant -> new Swap(
                            variant,
                            stretches.stream()
                                    .mapToDouble(stretch -> gain(variant, stretch))
                                    .min()
                                    .orElse(0),
                            Optional.empty()))
                    .filter(swap -> swap.gain() >= PairedComparison.LEAST_GAIN
                            && request.sizes().isEmpty())
                    .max(Comparator.comparingDouble(Swap::gain))
                    .map(swap -> new SizeRule(
                            request.kind(),
                            shape.conditions().ranks(),
                            stretches.get(0).first(),
                            last.toBytes(),
                            swap))
                    .stream()
                    .toList();
        }
        return SizeRule.joined(stretches.stream()
                .flatMap(stretch -> stretch.variants().stream()
                        .map(variant -> new Swap(
                                variant,
                                gain(variant, stretch),
                                bySize.or(() -> RuleSafety.condition(request.library(), request.kind(), variant))))
                        .filter(swap -> swap.gain() >= PairedComparison.LEAST_GAIN)
                        .max(Comparator.comparingDouble(Swap::gain))
                        .map(swap -> new SizeRule(
                                request.kind(), shape.conditions().ranks(), stretch.first(), stretch.toBytes(), swap))
                        .stream())
                .toList());
    }

    /** The lesser of the two ends, or 0 if either was not timed. */
    private double gain(Variant variant, Contenders.Stretch stretch) {
        return LongStream.of(stretch.first(), stretch.last())
                .mapToDouble(size -> median(Optional.empty(), size) / median(Optional.of(variant), size))
                .map(gain -> Double.isNaN(gain) ? 0 : gain)
                .min()
                .orElse(0);
    }

    private double median(Optional<Variant> variant, long size) {
        return new Median()
                .evaluate(times.entrySet().stream()
                        .filter(each -> label(each.getKey()).equals(label(variant)))
                        .flatMap(each ->
                                each.getValue().getOrDefault(new Point(request.kind(), size), List.of()).stream())
                        .mapToDouble(Double::doubleValue)
                        .toArray());
    }

    private CollectiveTuning without(Operation shape, Verdict verdict) {
        return new CollectiveTuning(
                shape, verdict, List.of(), Optional.empty(), Optional.empty(), 0, List.of(), csv(shape), notes);
    }

    private String csv(Operation shape) {
        StringBuilder text = new StringBuilder(
                times.isEmpty()
                        ? ""
                        : "library,collective,ranks,ranks_per_node,size_bytes,algorithm,segment_bytes,time_ns\n");
        times.forEach((variant, points) -> points.keySet()
                .forEach(point -> text.append(String.format(
                        Locale.ROOT,
                        "%s,%s,%d,%d,%d,%s,%.1f\n",
                        request.library(),
                        point.kind(),
                        shape.conditions().ranks(),
                        shape.conditions().ranksPerNode(),
                        point.bytes(),
                        label(variant),
                        median(variant, point.bytes())))));
        return text.toString();
    }
}
