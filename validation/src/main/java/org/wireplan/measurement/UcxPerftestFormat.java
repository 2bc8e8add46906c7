package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.units.Times;

/**
 * {@code ucx_perftest}, as a table or as CSV. It prints no size, but its bandwidth (in MB of 2^20 bytes) and its time
 * give one; a size in the command or in a batch line's name is believed only where it agrees with them.
 */
final class UcxPerftestFormat implements Format {
    private static final Pattern HEADER = Pattern.compile(
            "\\|.*# iterations *\\| *(?:typical|[\\d.]+%ile)|(?:[^,;\\t]*+[,;\\t]){0,9}?[\" ]*+(?i:iterations\\W++[\\w. ]+[_ ]lat\\W++avg[_ ]lat\\W++overall[_ ]lat)");
    private static final Pattern COMMAND = Pattern.compile("ucx_perftest(\\h.*)");
    private static final Pattern TEST = Pattern.compile("\\h-t\\h*(\\w+)");
    private static final Pattern SIZE = Pattern.compile("\\h-s\\h*(\\d+[kKmMgG]?)\\b");
    private static final Pattern MEMORY = Pattern.compile("\\h-m\\h*([\\w-]+)(?:,([\\w-]+))?");
    private static final Pattern WINDOW = Pattern.compile("(?:\\h-O\\h*|\\| Window size: +)(?:[2-9]|\\d\\d)");
    private static final Pattern BANNER_TEST = Pattern.compile("\\| Test: +([a-z][^|]*)");
    private static final Pattern BANNER_SIZE = Pattern.compile("\\| Message size: +(\\d+)");
    private static final Pattern BANNER_SEND = Pattern.compile("\\| Send memory: +([\\w-]+)");
    private static final Pattern BANNER_RECEIVE = Pattern.compile("\\| Recv memory: +([\\w-]+)");
    private static final Pattern LAYOUT = Pattern.compile("(?:\\h-D\\h*|\\| Data layout: +)(short|bcopy|zcopy)\\b");
    private static final Pattern PERCENTILE = Pattern.compile("([\\d.]++)(?:%ile|(?i:[_ ]percentile))");
    private static final Pattern OVERHEAD = Pattern.compile("overhead \\(usec\\)");
    private static final Pattern SIZE_IN_NAME = Pattern.compile("\\d+[kKmMgG]?");

    private static final Pattern BANNER = Pattern.compile("\\| (?:Data layout|Window size|Send memory|Recv memory):.*");
    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut(
                    "\\h-D\\h*\\S*iov|\\h-s\\h*\\w+,\\d|Data layout: +short iov",
                    "ucx_perftest ran with a list of blocks (-D iov), whose layout is not read."),
            RunOption.ruledOut(
                    "\\h-T\\h*(?:[2-9]|\\d\\d)|\\[thread [1-9]",
                    "ucx_perftest ran several threads (-T), and gives their sum."),
            RunOption.ruledOut("\\h-l\\b", "ucx_perftest ran with -l, so one process sent to itself."),
            RunOption.ruledOut("\\h-U\\b", "ucx_perftest ran with -U, so no message found its receive."),
            RunOption.ruledOut("\\h-E\\h*sleep", "ucx_perftest ran with -E sleep, so its times include waking up."),
            RunOption.noted(
                    "-managed", "Managed memory is taken to stay on the GPU, and its page faults are not modelled."));

    @Override
    public boolean opens(String line) {
        return line.toLowerCase(Locale.ROOT).contains("iterations")
                && HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        String command = section.said(COMMAND).orElse("") + "\n"
                + BANNER.matcher(section.preamble())
                        .results()
                        .map(MatchResult::group)
                        .collect(Collectors.joining("\n"));
        String otherThread = IntStream.range(section.firstRow(), section.end())
                .mapToObj(section.log()::line)
                .filter(line -> line.startsWith("[thread") && !line.startsWith("[thread 0]"))
                .findFirst()
                .orElse("");
        if (!RunOption.allow(OPTIONS, command + otherThread, section)) {
            return;
        }
        Map<String, List<Point>> byTest = new LinkedHashMap<>();
        List<UcxResult> results = finalResults(section);
        for (UcxResult result : results) {
            String test = test(section, command, result);
            Point point =
                    point(section, command, result, experiment(command, test).goal());
            if (point != null) {
                byTest.computeIfAbsent(test, key -> new ArrayList<>()).add(point);
            }
        }
        byTest.forEach((test, points) -> section.add(Tool.UCX_PERFTEST, test, experiment(command, test), points));
        if (results.isEmpty()) {
            section.skipEmpty("ucx_perftest");
        }
    }

    /** The last row of each run: those before it only show progress. */
    private static List<UcxResult> finalResults(Section section) {
        List<UcxResult> results = new ArrayList<>();
        for (UcxResult result : UcxRows.of(section)) {
            if (!results.isEmpty() && result.continues(results.get(results.size() - 1))) {
                results.remove(results.size() - 1);
            }
            results.add(result);
        }
        return results;
    }

    private static String test(Section section, String command, UcxResult result) {
        Optional<String> named = UcxTests.namedIn(result.name())
                .or(() -> group(TEST, command).flatMap(UcxTests::namedIn))
                .or(() -> section.said(BANNER_TEST).flatMap(UcxTests::describedAs));
        if (named.isPresent()) {
            return named.get();
        }
        // Above a batch the column is headed "overhead", whatever its lines run.
        String guess = result.name().isEmpty() && section.before(OVERHEAD).isPresent() ? "tag_bw" : "tag_lat";
        section.note("The log does not name the test, so it is taken as " + guess
                + ". If it was another, name it, as in --benchmark 'ucx_perftest -t ucp_put_lat'.");
        return guess;
    }

    private static Experiment experiment(String command, String test) {
        Experiment plain = UcxTests.experiment(test);
        if (!test.endsWith("_lat") && WINDOW.matcher(command).find()) {
            plain = plain.withGoal(Goal.THROUGHPUT);
        }
        Optional<String> layout = group(LAYOUT, command);
        if (layout.isPresent() && !plain.op().reduces()) {
            String family = layout.get().replace("short", "inject").replace("bcopy", "pack");
            plain = plain.withForced(new Experiment.Forced(family, 0, 0, 0));
        }
        Matcher memory = MEMORY.matcher(command);
        if (memory.find()) {
            return plain.withMemory(memory(memory.group(1)), memory(memory.group(memory.group(2) == null ? 1 : 2)));
        }
        String send = group(BANNER_SEND, command).orElse("host");
        return plain.withMemory(
                memory(send), memory(group(BANNER_RECEIVE, command).orElse(send)));
    }

    private static Memory memory(String type) {
        return type.equals("host") ? Memory.HOST : Memory.GPU;
    }

    private static @Nullable Point point(Section section, String command, UcxResult result, Goal goal) {
        if (goal == Goal.THROUGHPUT && result.overallMicros() > 3 * result.recentMicros()) {
            section.log()
                    .skip(
                            result.index(),
                            "the run had not settled: a message took "
                                    + Times.format(result.overallMicros() * 1e3) + " overall but "
                                    + Times.format(result.recentMicros() * 1e3)
                                    + " at the end. Run it with more warm-up (-w) and iterations (-n).");
            return null;
        }
        String percentile = group(PERCENTILE, section.header()).orElse("50");
        boolean isMedian = Row.number(percentile) == 50;
        if (!isMedian && goal != Goal.THROUGHPUT) {
            section.note("The table gives the percentile " + percentile
                    + " in place of the median, so its average is read.");
        }
        double micros = goal == Goal.THROUGHPUT || !isMedian || result.medianMicros() == 0
                ? result.overallMicros()
                : result.medianMicros();
        Point point = Row.point(result.sizeBytes(statedSizes(section, command, result)), micros * 1e3);
        if (point == null) {
            section.log().skip(result.index(), "this row has no size, and its bandwidth and time do not give one.");
        }
        return point;
    }

    private static Stream<String> statedSizes(Section section, String command, UcxResult result) {
        return Stream.concat(
                SIZE_IN_NAME.matcher(result.name()).results().map(match -> match.group()),
                Stream.concat(group(SIZE, command).stream(), section.said(BANNER_SIZE).stream()));
    }

    private static Optional<String> group(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
    }
}
