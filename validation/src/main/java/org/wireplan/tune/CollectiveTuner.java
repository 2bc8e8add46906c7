package org.wireplan.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.advice.Ratio;
import org.wireplan.audit.CollectiveAudit.Swap;
import org.wireplan.audit.RuleSafety;
import org.wireplan.collective.Variant;
import org.wireplan.export.SizeRule;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.tune.CollectiveRuns.Point;
import org.wireplan.tune.CollectiveTuning.Verdict;
import org.wireplan.words.Counted;

/** Times the algorithms that the model cannot tell apart, and then sets a file of the winners against the defaults. */
public final class CollectiveTuner {
    private static final int SEARCH_ROUNDS = 3;
    private static final int MOST_ROUNDS = 15;
    private static final double SEARCH_SHARE = 0.45;
    private static final double LEAST_GAIN = 1.05;

    /** The settings also act on other collectives, so each is tried at these sizes. */
    private static final List<Long> OTHER_SIZES = List.of(8L, 16L << 10);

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
        CollectiveTuning result = rules.isEmpty()
                ? without(shape, times.size() < trials.size() ? Verdict.UNFINISHED : Verdict.KEEP_DEFAULTS)
                : confirm(rules, trials.getOrDefault(Optional.<Variant>empty(), List.of()), shape, runs, scratch);
        notes.addAll(runs.troubles());
        return new CollectiveTuning(
                shape,
                result.verdict(),
                result.rules(),
                result.gain(),
                result.control(),
                result.rounds(),
                result.rows(),
                result.csv(),
                notes);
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
                    .filter(swap -> swap.gain() >= LEAST_GAIN && request.sizes().isEmpty())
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
                        .filter(swap -> swap.gain() >= LEAST_GAIN)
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

    /** Each round has the defaults twice and the file once, in an order that turns. */
    private CollectiveTuning confirm(
            List<SizeRule> rules, List<Point> own, Operation shape, CollectiveRuns runs, ScratchDirectory scratch)
            throws InterruptedException {
        scratch.write("rules", List.of(file.text(rules, List.of())));
        List<Settings> sides = List.of(
                Settings.DEFAULTS,
                Settings.DEFAULTS.with(
                        file.variables(scratch.folder().resolve("rules").toString())),
                Settings.DEFAULTS);
        List<Point> points = new ArrayList<>(own);
        OperationKind.COLLECTIVES.stream()
                .filter(kind -> kind != request.kind())
                .forEach(kind -> OTHER_SIZES.forEach(size -> points.add(new Point(kind, size))));
        List<Map<Integer, Map<Point, Double>>> rounds = new ArrayList<>();
        double each = 0;
        for (int round = 0; round < MOST_ROUNDS && runs.spent() + each < 1; round++) {
            double before = runs.spent();
            Map<Integer, Map<Point, Double>> timed = new HashMap<>();
            for (int turn = 0; turn < sides.size(); turn++) {
                int side = (round + turn) % sides.size();
                progress.at("confirm", runs.spent());
                runs.time(sides.get(side), points).ifPresent(found -> timed.put(side, found));
            }
            each = runs.spent() - before;
            if (timed.size() == sides.size()) {
                rounds.add(timed);
            }
        }
        return rounds.size() < PairedRounds.FEWEST
                ? without(shape, Verdict.UNFINISHED)
                : judge(rules, points, rounds, shape);
    }

    private CollectiveTuning judge(
            List<SizeRule> rules, List<Point> points, List<Map<Integer, Map<Point, Double>>> rounds, Operation shape) {
        Predicate<Point> ruled = point -> rules.stream()
                .anyMatch(rule -> rule.kind() == point.kind()
                        && rule.fromBytes() <= point.bytes()
                        && point.bytes() <= rule.toBytes());
        BiFunction<List<Point>, Integer, Ratio> ratio = (some, side) -> PairedRounds.ofLogs(rounds.stream()
                .mapToDouble(round -> some.stream()
                        .mapToDouble(point -> Math.log(nanos(round, 0, point) / nanos(round, side, point)))
                        .average()
                        .orElse(0))
                .toArray());
        List<CollectiveTuning.Row> rows = points.stream()
                .map(point -> new CollectiveTuning.Row(
                        point.kind(),
                        point.bytes(),
                        ruled.test(point),
                        StatUtils.geometricMean(rounds.stream()
                                .mapToDouble(round -> nanos(round, 0, point))
                                .toArray()),
                        ratio.apply(List.of(point), 1)))
                .toList();
        Ratio gain = ratio.apply(points.stream().filter(ruled).toList(), 1);
        Ratio control = ratio.apply(points.stream().filter(ruled).toList(), 2);
        boolean slows = rows.stream().anyMatch(row -> row.gain().high() < 1 / LEAST_GAIN);
        Verdict verdict = !PairedComparison.showsAGain(gain, Optional.of(control))
                ? Verdict.KEEP_DEFAULTS
                : slows && !request.allowLoss() ? Verdict.SLOWER_ELSEWHERE : Verdict.FASTER;
        return new CollectiveTuning(
                shape,
                verdict,
                verdict == Verdict.FASTER ? rules : List.of(),
                Optional.of(gain),
                Optional.of(control),
                rounds.size(),
                rows,
                csv(shape),
                notes);
    }

    private static double nanos(Map<Integer, Map<Point, Double>> round, int side, Point point) {
        return Objects.requireNonNull(round.getOrDefault(side, Map.of()).get(point));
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
