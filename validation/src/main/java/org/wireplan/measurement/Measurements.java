package org.wireplan.measurement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Peer;

/**
 * All that some benchmark logs hold, and all that was left out of them.
 *
 * @param libraries for each file, the libraries that it shows traces of
 */
public record Measurements(
        List<Curve> curves,
        List<CollectiveTime> collectives,
        List<ProtocolTable> protocolTables,
        List<Skipped> skipped,
        Map<String, Set<Library>> libraries) {

    /**
     * What a user knows and a log may not say.
     *
     * @param benchmark its name or its command, which counts as if it stood above every table
     * @param columns those of the user's own tables that hold the {@code size}, {@code time}, {@code bandwidth} or {@code op}
     */
    public record Options(String benchmark, ColumnChoice columns) {
        public static final Options NONE = new Options("", ColumnChoice.NONE);
    }

    public Measurements {
        curves = List.copyOf(curves);
        collectives = List.copyOf(collectives);
        protocolTables = List.copyOf(protocolTables);
        skipped = List.copyOf(skipped);
        Map<String, Set<Library>> traces = new LinkedHashMap<>(libraries);
        traces.replaceAll((file, found) -> Collections.unmodifiableSet(new TreeSet<>(found)));
        libraries = Collections.unmodifiableMap(traces);
    }

    /** Curves that a program made, with no file behind them. */
    public static Measurements of(List<Curve> curves) {
        return new Measurements(curves, List.of(), List.of(), List.of(), Map.of());
    }

    /** Throws an {@link InputException} if a file cannot be opened. */
    public static Measurements read(Path... files) {
        return read(Arrays.stream(files).map(TextFile::read).toList());
    }

    /** Reads each file. One that holds nothing usable is no error here: {@link #skipped} says why. */
    public static Measurements read(List<TextFile> files) {
        return read(files, Options.NONE);
    }

    /** The same, with what the user knows of them. */
    public static Measurements read(List<TextFile> files, Options options) {
        Measurements all = of(List.of());
        for (TextFile file : files) {
            all = all.plus(LogReader.read(file, options));
        }
        return all.with(Environment.toldApart(all.curves));
    }

    /**
     * The same curves, each to be priced by a library's rules under its own variables. The policy's knobs stand where a
     * curve shows none.
     *
     * @throws InputException if the library would not take a curve's variables
     */
    public Measurements under(LibraryPolicy policy) {
        return with(curves.stream()
                .map(curve -> {
                    if (curve.tool() == Tool.PERFTEST
                            || curve.experiment().activity() != Experiment.Activity.OPERATION
                            || curve.experiment().forced().protocol() != null) {
                        return curve;
                    }
                    Environment own = curve.environment();
                    LibraryPolicy rules = InputException.placed(
                            curve.file() + ":" + curve.line(), () -> policy.under(own.variables()));
                    Peer peer = own.peer() != null
                            ? own.peer()
                            : Environment.of(rules.settings()).peer();
                    return curve.in(new Environment(
                            own.variables(),
                            own.label(),
                            peer,
                            rules.calledFor(curve.experiment().goal())));
                })
                .toList());
    }

    /** The same curves, as measured towards this peer. */
    public Measurements towards(Peer peer) {
        return with(curves.stream()
                .map(curve -> {
                    Environment own = curve.environment();
                    return curve.in(new Environment(own.variables(), own.label(), peer, own.policy()));
                })
                .toList());
    }

    /** The same files with other curves. */
    public Measurements with(List<Curve> others) {
        return new Measurements(others, collectives, protocolTables, skipped, libraries);
    }

    /** These, followed by more. */
    public Measurements plus(Measurements more) {
        Map<String, Set<Library>> traces = new LinkedHashMap<>(libraries);
        traces.putAll(more.libraries);
        return new Measurements(
                both(curves, more.curves),
                both(collectives, more.collectives),
                both(protocolTables, more.protocolTables),
                both(skipped, more.skipped),
                traces);
    }

    /** The curves, with runs that measured the same thing at different sizes joined into one, across files too. */
    public List<Curve> sweeps() {
        return Sweeps.join(curves, curve -> curve.experiment().withForced(Experiment.Forced.NOTHING));
    }

    /** These, if they hold a curve or a collective. Otherwise it throws as {@link #requireCurves} does. */
    public Measurements requireTimes() {
        return collectives.isEmpty() ? requireCurves() : this;
    }

    /** These measurements, or an input error that says why there is no curve among them. */
    public Measurements requireCurves() {
        if (!curves.isEmpty()) {
            return this;
        }
        List<String> problems =
                new ArrayList<>(skipped.stream().map(Skipped::toString).toList());
        collectives.stream()
                .map(time -> time.file()
                        + ": it holds only collectives, which validate --against, calibrate and report read.")
                .distinct()
                .forEach(problems::add);
        protocolTables.stream()
                .map(table -> table.file() + ": it holds UCX's protocol tables but no times. Add a benchmark's log.")
                .distinct()
                .forEach(problems::add);
        throw new InputException(problems.isEmpty() ? List.of("There are no measurements.") : problems);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
