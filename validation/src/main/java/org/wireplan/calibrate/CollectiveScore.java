package org.wireplan.calibrate;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.input.InputException;
import org.wireplan.measurement.CollectiveTime;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Skipped;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.units.Sizes;

/**
 * A profile's predictions beside measured collectives.
 *
 * @param cells those in which the library's default was measured, and some forced algorithm too
 */
public record CollectiveScore(List<Timed> times, List<Cell> cells, List<Skipped> skipped, List<String> notes) {
    /** One measurement, and the variant that ran in it. */
    public record Timed(CollectiveTime measured, Library library, Candidate predicted, boolean isDefault) {
        public Variant variant() {
            return predicted.variant().orElseThrow();
        }

        public double predictedNanos() {
            return predicted.timeNanos();
        }

        public Score.Row row() {
            return new Score.Row(
                    measured.op().sizeBytes(),
                    measured.nanos(),
                    predictedNanos(),
                    predicted.protocol(),
                    OptionalDouble.empty());
        }

        public double error() {
            return row().error();
        }
    }

    /**
     * One operation, and the measured times of the default, of the choice that {@code export} would make among the
     * measured variants with unsafe rules allowed, and of the fastest.
     */
    public record Cell(Operation op, Timed standard, Timed chosen, Timed fastest) {
        /** A measured time over the least. */
        public double regret(Timed timed) {
            return timed.measured().nanos() / fastest.measured().nanos();
        }

        /** The choice's time over the default's. */
        public double slowdown() {
            return chosen.measured().nanos() / standard.measured().nanos();
        }
    }

    public CollectiveScore {
        times = List.copyOf(times);
        cells = List.copyOf(cells);
        skipped = List.copyOf(skipped);
        notes = List.copyOf(notes);
    }

    /** A time whose file names no library is taken to be of {@code given}, or else of Open MPI. */
    public static CollectiveScore of(
            HardwareProfile profile, Measurements measurements, Optional<LibraryPolicy> given) {
        return withoutCells(profile, measurements, given).withCells(profile, given);
    }

    /** These times, with the choices that this profile's margins make among them. */
    CollectiveScore withCells(HardwareProfile profile, Optional<LibraryPolicy> given) {
        Map<List<Object>, List<Timed>> byCell = times.stream()
                .collect(Collectors.groupingBy(
                        timed -> List.of(timed.library(), timed.measured().op()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Cell> found = byCell.values().stream()
                .flatMap(rows -> cell(profile, rows, given).stream())
                .toList();
        return new CollectiveScore(times, found, skipped, notes);
    }

    /** The profile with what the measurements say of the model's times. They replace earlier ones of the same calls. */
    public static ProfileDocument corrected(
            ProfileDocument start, Measurements measurements, Optional<LibraryPolicy> given) {
        FitRecord fit = start.fit().orElse(FitRecord.NONE);
        HardwareProfile plain = start.withFit(fit.with(List.of())).profile();
        List<FitRecord.Timed> fresh = withoutCells(plain, measurements, given).times.stream()
                .map(CollectiveScore::record)
                .toList();
        Set<FitRecord.Timed> replaced =
                fresh.stream().map(timed -> withRatio(timed, 1)).collect(Collectors.toSet());
        return start.withFit(fit.with(Stream.concat(
                        fit.collectives().stream().filter(old -> !replaced.contains(withRatio(old, 1))), fresh.stream())
                .toList()));
    }

    public Score.Errors errors() {
        return errors(times);
    }

    public static Score.Errors errors(List<Timed> times) {
        return Score.Errors.of(times.stream().map(Timed::row).toList());
    }

    /** The geometric mean over the cells. */
    public double meanRegret(Function<Cell, Timed> choice) {
        return Math.exp(cells.stream()
                .mapToDouble(cell -> Math.log(cell.regret(choice.apply(cell))))
                .average()
                .orElse(0));
    }

    private static CollectiveScore withoutCells(
            HardwareProfile profile, Measurements measurements, Optional<LibraryPolicy> given) {
        Set<String> notes = new ConcurrentSkipListSet<>();
        Map<CollectiveTime, Skipped> refused = new ConcurrentHashMap<>();
        List<Timed> times = measurements.collectives().parallelStream()
                .flatMap(time -> {
                    try {
                        notes.addAll(time.notes());
                        return Stream.of(predicted(profile, time, policy(time, measurements, given, notes)));
                    } catch (InputException e) {
                        refused.put(
                                time,
                                new Skipped(
                                        time.file(),
                                        time.line(),
                                        time.op().kind() + " of "
                                                + Sizes.format(time.op().sizeBytes()) + " is left out: "
                                                + e.problems().get(0)));
                        return Stream.empty();
                    }
                })
                .toList();
        List<Skipped> skipped = measurements.collectives().stream()
                .flatMap(time -> Stream.ofNullable(refused.get(time)))
                .toList();
        return new CollectiveScore(times, List.of(), skipped, List.copyOf(notes));
    }

    private static LibraryPolicy policy(
            CollectiveTime time, Measurements measurements, Optional<LibraryPolicy> given, Set<String> notes) {
        Set<Library> traced = measurements.libraries().getOrDefault(time.file(), Set.of());
        Optional<Library> named = time.library()
                .or(() -> given.map(LibraryPolicy::library))
                .or(() -> Stream.of(Library.CRAY_MPICH, Library.INTEL_MPI, Library.OPEN_MPI, Library.MPICH)
                        .filter(traced::contains)
                        .findFirst());
        if (named.isEmpty()) {
            notes.add("A file that does not name its library is taken as Open MPI's. For another, pass --policy.");
        }
        return policy(named.orElse(Library.OPEN_MPI), given).under(time.variables());
    }

    private static LibraryPolicy policy(Library library, Optional<LibraryPolicy> given) {
        return given.filter(policy -> policy.library() == library).orElseGet(library::policy);
    }

    private static Timed predicted(HardwareProfile profile, CollectiveTime time, LibraryPolicy policy) {
        Operation op = time.op();
        List<Variant> variants =
                policy.collectives().map(own -> own.variants(op.kind())).orElse(List.of());
        if (op.sizeBytes() == 0 || op.conditions().ranks() == 1 || variants.isEmpty()) {
            throw new InputException(
                    variants.isEmpty()
                            ? "Wireplan knows of none in " + policy.name() + "."
                            : "it moves no data between ranks.");
        }
        Variant variant = time.algorithm().isEmpty()
                ? policy.collectives().orElseThrow().decide(op).variant()
                : named(time, variants, policy.library());
        Candidate priced = Planner.on(profile)
                .with(policy)
                .price(op, variant)
                .orElseThrow(
                        () -> new InputException(variant.algorithm() + " cannot carry it on " + profile.name() + "."));
        Variant standard =
                policy.library().policy().collectives().orElseThrow().decide(op).variant();
        boolean isDefault = time.algorithm().isEmpty()
                && variant.algorithm().name().equals(standard.algorithm().name())
                && variant.segmentBytes() == 0;
        return new Timed(time, policy.library(), priced, isDefault);
    }

    private static Variant named(CollectiveTime time, List<Variant> variants, Library library) {
        List<Algorithm> known = variants.stream().map(Variant::algorithm).toList();
        int index = library == Library.OPEN_MPI && time.algorithm().matches("\\d")
                ? Integer.parseInt(time.algorithm()) - 1
                : Algorithms.named(time.algorithm(), known).map(known::indexOf).orElse(-1);
        if (index < 0 || index >= known.size()) {
            throw new InputException("\"" + time.algorithm() + "\" is not one of the algorithms of " + library
                    + " that Wireplan models.");
        }
        return variants.get(index).withSegment(time.segmentBytes());
    }

    private static Optional<Cell> cell(HardwareProfile profile, List<Timed> rows, Optional<LibraryPolicy> given) {
        List<Timed> forced = rows.stream().filter(timed -> !timed.isDefault()).toList();
        return rows.stream()
                .filter(Timed::isDefault)
                .findFirst()
                .filter(any -> !forced.isEmpty())
                .map(standard -> {
                    Operation op = standard.measured().op();
                    Optional<Variant> swap = CollectiveAudit.choose(
                            Planner.on(profile).with(policy(standard.library(), given)),
                            op,
                            standard.predicted(),
                            forced.stream().map(Timed::predicted).toList());
                    return new Cell(
                            op,
                            standard,
                            forced.stream()
                                    .filter(timed ->
                                            swap.filter(timed.variant()::equals).isPresent())
                                    .findFirst()
                                    .orElse(standard),
                            Collections.min(
                                    rows,
                                    Comparator.comparingDouble(
                                            timed -> timed.measured().nanos())));
                });
    }

    private static FitRecord.Timed record(Timed timed) {
        Operation op = timed.measured().op();
        Variant running = timed.variant().running(op);
        int ranks = op.conditions().ranks();
        double ratio = new BigDecimal(timed.measured().nanos() / timed.predictedNanos())
                .round(new MathContext(4))
                .doubleValue();
        return new FitRecord.Timed(
                op.kind(),
                timed.library().toString(),
                running.algorithm().name(),
                running.segmentBytes(),
                ranks,
                Math.min(ranks, op.conditions().ranksPerNode()),
                op.origin().memory(),
                op.sizeBytes(),
                ratio);
    }

    private static FitRecord.Timed withRatio(FitRecord.Timed timed, double ratio) {
        return new FitRecord.Timed(
                timed.op(),
                timed.library(),
                timed.algorithm(),
                timed.segmentBytes(),
                timed.ranks(),
                timed.ranksPerNode(),
                timed.memory(),
                timed.sizeBytes(),
                ratio);
    }
}
