package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;

/** Walks a file from table to table, and accounts for the numbers that no table took. */
final class LogReader {
    private static final List<Format> FORMATS = List.of(
            new OsuFormat(),
            new ImbFormat(),
            new PerftestFormat(),
            new UcxPerftestFormat(),
            new UcxMemcpyFormat(),
            new FabtestsFormat(),
            new NcclFormat(),
            new ForeignFormat(),
            new CollectiveCsv(),
            new CsvFormat(),
            new NetpipeFormat());

    private static final Pattern NUMBERS = Pattern.compile("[|\"\\h]*+\\d[\\d.]*+\\h?[A-Za-z]{0,3}[\\h,;|\"]++\\d");

    private static final Pattern LETTER = Pattern.compile("\\p{L}");
    private static final int MOST_COLLECTIVES = 10_000;

    private LogReader() {}

    static Measurements read(TextFile file, Measurements.Options options) {
        Log log = new Log(file, options);
        List<ProtocolTable> tables = withoutRepeats(ProtocolTables.read(log));
        readTables(log);
        List<Curve> curves = withoutEchoes(Sweeps.join(log.curves(), Curve::experiment), log);
        Optional<String> otherKind = curves.isEmpty()
                        && tables.isEmpty()
                        && log.collectives().isEmpty()
                        && log.skipped().isEmpty()
                ? OtherFiles.identify(log.text(0, log.size()))
                : Optional.empty();
        if (otherKind.isPresent()) {
            log.skip(-1, otherKind.get());
        } else {
            skipLeftovers(log);
        }
        if (curves.isEmpty()
                && tables.isEmpty()
                && log.collectives().isEmpty()
                && log.skipped().isEmpty()) {
            log.skip(-1, OtherFiles.UNKNOWN);
        }
        if (log.collectives().size() > MOST_COLLECTIVES) {
            throw new InputException(file.name() + " is over the limit of 10,000 times of collectives in a file.");
        }
        return new Measurements(
                curves,
                log.collectives(),
                tables,
                log.skipped(),
                Map.of(file.name(), Library.tracedIn(options.benchmark() + "\n" + prose(file))));
    }

    /** Each line that has a letter, once. A long log is mostly figures. */
    private static String prose(TextFile file) {
        return file.text().lines().filter(LogReader::hasLetter).distinct().collect(Collectors.joining("\n"));
    }

    static boolean hasLetter(String line) {
        return LETTER.matcher(line).find();
    }

    /** Whether a table of any kind could start with this line. */
    static boolean couldOpen(String line, Measurements.Options options) {
        return ProtocolTables.isTitle(line)
                || FORMATS.stream().anyMatch(format -> format.opens(line))
                || (!options.columns().names().isEmpty()
                        && !CsvFormat.headers(0, line, options.columns()).isEmpty());
    }

    private static void readTables(Log log) {
        Section previous = null;
        int nextHeader = 0;
        for (int at = 0; at < log.size(); at++) {
            int index = at;
            Optional<Format> format = log.isUsed(at)
                    ? Optional.empty()
                    : FORMATS.stream().filter(each -> each.opens(log, index)).findFirst();
            if (format.isPresent()) {
                nextHeader = nextHeader > at ? nextHeader : headerAfter(log, at);
                previous = new Section(log, previous, at, format.get().hasHeader(), nextHeader);
                format.get().read(previous);
                at = previous.lastUsed();
            }
        }
    }

    private static int headerAfter(Log log, int index) {
        return IntStream.range(index + 1, log.size())
                .filter(at -> hasLetter(log.line(at)))
                .filter(at -> FORMATS.stream().anyMatch(format -> format.hasHeader() && format.opens(log, at)))
                .findFirst()
                .orElse(log.size());
    }

    /** Each rank prints the same tables, at most with another device in them. */
    private static List<ProtocolTable> withoutRepeats(List<ProtocolTable> tables) {
        Map<List<Object>, ProtocolTable> distinct = new LinkedHashMap<>();
        for (ProtocolTable table : tables) {
            List<?> choices = table.ranges().stream()
                    .map(range -> List.of(range.fromBytes(), range.toBytes(), range.protocol()))
                    .toList();
            distinct.putIfAbsent(List.of(table.call(), table.peer(), choices), table);
        }
        return List.copyOf(distinct.values());
    }

    /** A client and its server print the same run twice. */
    private static List<Curve> withoutEchoes(List<Curve> curves, Log log) {
        List<Curve> kept = new ArrayList<>();
        for (Curve curve : curves) {
            Curve before = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (before != null && isEcho(before, curve)) {
                log.skip(
                        curve.line() - 1,
                        "it repeats the table at line " + before.line() + ", as the other end saw it.");
            } else {
                kept.add(curve);
            }
        }
        return kept;
    }

    private static boolean isEcho(Curve first, Curve second) {
        return (first.tool() == Tool.FABTESTS || first.tool() == Tool.PERFTEST)
                && first.benchmark().equals(second.benchmark())
                && first.experiment().equals(second.experiment())
                && first.points().size() == second.points().size()
                && IntStream.range(0, first.points().size()).allMatch(i -> {
                    Point one = first.points().get(i);
                    Point other = second.points().get(i);
                    return one.sizeBytes() == other.sizeBytes() && Math.abs(one.nanos() / other.nanos() - 1) < 0.01;
                });
    }

    private static void skipLeftovers(Log log) {
        IntPredicate isLeft = at -> at < log.size()
                && !log.isUsed(at)
                && NUMBERS.matcher(log.line(at)).lookingAt();
        for (int first = 0; first < log.size(); first++) {
            int end = first;
            while (isLeft.test(end)) {
                end++;
            }
            if (end > first) {
                log.skip(
                        first,
                        (end - first == 1
                                        ? "a row of numbers is"
                                        : end - first + " rows of numbers, to line " + end + ", are")
                                + " in no table that Wireplan reads: " + log.quote(first)
                                + ". Keep the benchmark's header above its rows, or write one such as size,time_us.");
                first = end;
            }
        }
    }
}
