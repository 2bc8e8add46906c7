package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
            "\\|.*# iterations *\\| *(?:typical|[\\d.]+%ile)|(?:[^,]*+,)*?iterations,[\\w.]+_lat,avg_lat,overall_lat");
    private static final Pattern COMMAND = Pattern.compile("ucx_perftest(\\h.*)");
    private static final Pattern TEST = Pattern.compile("\\h-t\\h*(\\w+)");
    private static final Pattern SIZE = Pattern.compile("\\h-s\\h*(\\d+[kKmMgG]?)\\b");
    private static final Pattern MEMORY = Pattern.compile("\\h-m\\h*([\\w-]+)(?:,([\\w-]+))?");
    private static final Pattern WINDOW = Pattern.compile("\\h-O\\h*(?:[2-9]|\\d\\d)");
    private static final Pattern BANNER_TEST = Pattern.compile("\\| Test: +([a-z][^|]*)");
    private static final Pattern BANNER_SIZE = Pattern.compile("\\| Message size: +(\\d+)");
    private static final Pattern BANNER_GPU = Pattern.compile("\\| Send memory: +(?:cuda|rocm|ze)");
    private static final Pattern OVERHEAD = Pattern.compile("overhead \\(usec\\)");
    private static final Pattern SIZE_IN_NAME = Pattern.compile("\\d+[kKmMgG]?");

    @Override
    public boolean opens(String line) {
        return line.contains("iterations") && HEADER.matcher(line).lookingAt();
    }

    @Override
    public void read(Section section) {
        String command = section.said(COMMAND).orElse("");
        Map<String, List<Point>> byTest = new LinkedHashMap<>();
        List<UcxResult> results = finalResults(section);
        for (UcxResult result : results) {
            String test = test(section, command, result);
            Point point = point(
                    section, command, result, experiment(section, command, test).goal());
            if (point != null) {
                byTest.computeIfAbsent(test, key -> new ArrayList<>()).add(point);
            }
        }
        byTest.forEach(
                (test, points) -> section.add(Tool.UCX_PERFTEST, test, experiment(section, command, test), points));
        if (results.isEmpty()) {
            section.skipEmpty("ucx_perftest");
        }
    }

    /** The last row of each run: those before it only show progress. */
    private static List<UcxResult> finalResults(Section section) {
        List<UcxResult> results = new ArrayList<>();
        List<Integer> lost = new ArrayList<>();
        String name = "";
        for (int at = section.firstRow(); at < section.end(); at++) {
            String line = section.log().line(at);
            if (COMMAND.matcher(line).find()) {
                break;
            }
            // Without -f, a batch line's name stands in a rule above its rows.
            if (line.matches("\\+-*\\w.*")) {
                name = line.replaceAll("^\\+-*|[-+]*$", "");
            }
            UcxResult result = UcxResult.parse(at, line, name).orElse(null);
            if (result != null) {
                section.use(at);
                if (!results.isEmpty() && result.continues(results.get(results.size() - 1))) {
                    results.remove(results.size() - 1);
                }
                results.add(result);
            } else if (!section.log().isUsed(at) && line.matches("[\\w:]+[\\h,]+\\d+[\\h,]+\\d+\\.\\d.*")) {
                section.use(at);
                lost.add(at);
            }
        }
        section.skipLines(lost);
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
                + ". If it was another, put the command above the table or the test in the batch lines' names.");
        return guess;
    }

    private static Experiment experiment(Section section, String command, String test) {
        Experiment plain = UcxTests.experiment(test);
        if (!test.endsWith("_lat") && WINDOW.matcher(command).find()) {
            plain = plain.withGoal(Goal.THROUGHPUT);
        }
        Matcher memory = MEMORY.matcher(command);
        if (memory.find()) {
            return plain.withMemory(memory(memory.group(1)), memory(memory.group(memory.group(2) == null ? 1 : 2)));
        }
        return section.before(BANNER_GPU).isPresent() ? plain.withMemory(Memory.GPU, Memory.GPU) : plain;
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
        double micros =
                goal == Goal.THROUGHPUT || result.medianMicros() == 0 ? result.overallMicros() : result.medianMicros();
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
