package org.wireplan.cli.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.cli.output.Answer;
import org.wireplan.executor.Span;
import org.wireplan.executor.Trace;
import org.wireplan.executor.Track;
import org.wireplan.units.Times;

/** Draws a trace as text: a row for each track, and in each column the activity that takes most of it. */
final class Timeline {
    private static final int COLUMNS = 72;
    private static final int MAX_ROWS = 8;
    private static final int FIRST_ROWS = 2;
    private static final String SENDING = "send";
    private static final Map<String, Character> LETTERS = Map.ofEntries(
            Map.entry("copy", 'c'),
            Map.entry("fill", 'f'),
            Map.entry("reduce", '+'),
            Map.entry("register", 'r'),
            Map.entry("lookup", 'u'),
            Map.entry("kernel", 'K'),
            Map.entry("post", 'p'),
            Map.entry("poll", 'o'),
            Map.entry("handler", 'h'),
            Map.entry("launch", 'l'),
            Map.entry("drive", 'd'),
            Map.entry("compute", '#'),
            Map.entry("ack", 'a'),
            Map.entry(SENDING, '='));

    private final SortedMap<Track, List<Span>> tracks;
    private final double endNanos;
    private final SortedMap<String, Character> legend = new TreeMap<>();

    private Timeline(Trace trace, double endNanos) {
        this.tracks =
                trace.spans().stream().collect(Collectors.groupingBy(Span::track, TreeMap::new, Collectors.toList()));
        this.endNanos = endNanos;
    }

    static void add(Trace trace, Answer answer) {
        double endNanos =
                trace.spans().stream().mapToDouble(Span::endNanos).max().orElse(0);
        if (endNanos > 0) {
            answer.heading("timeline").verbatim(new Timeline(trace, endNanos).lines());
        }
        if (trace.droppedSpans() > 0) {
            answer.note("The timeline and the trace stop after " + trace.spans().size() + " spans, and leave out "
                    + trace.droppedSpans() + ".");
        }
    }

    private List<String> lines() {
        List<Track> shown = shownTracks();
        int width = shown.stream()
                        .mapToInt(track -> track.toString().length())
                        .max()
                        .orElse(0)
                + 2;
        List<String> lines = new ArrayList<>();
        for (Track track : shown) {
            lines.add(track + " ".repeat(width - track.toString().length()) + row(spansOf(track)));
        }
        if (shown.size() < tracks.size()) {
            lines.add("and " + (tracks.size() - shown.size()) + " more");
        }
        String end = Times.format(endNanos);
        lines.add(" ".repeat(width) + "0" + " ".repeat(COLUMNS - 1 - end.length()) + end);
        lines.add(" ".repeat(width)
                + legend.entrySet().stream()
                        .map(entry -> entry.getValue() + " " + entry.getKey())
                        .collect(Collectors.joining("  ")));
        return lines;
    }

    /** The first rank's, and then the busiest. */
    private List<Track> shownTracks() {
        Map<Track, Double> busyNanos = new TreeMap<>();
        tracks.forEach((track, spans) -> spans.forEach(
                span -> busyNanos.merge(track, (double) Math.round(span.endNanos() - span.startNanos()), Double::sum)));
        Stream<Track> busiest = tracks.keySet().stream()
                .skip(FIRST_ROWS)
                .sorted(Comparator.comparing(track -> -busyNanos.getOrDefault(track, 0.0)));
        return Stream.concat(tracks.keySet().stream().limit(FIRST_ROWS), busiest)
                .limit(MAX_ROWS)
                .sorted()
                .toList();
    }

    private List<Span> spansOf(Track track) {
        return tracks.getOrDefault(track, List.of());
    }

    private String row(List<Span> spans) {
        SortedMap<String, double[]> shares = new TreeMap<>();
        for (Span span : spans) {
            String activity = LETTERS.containsKey(span.activity()) ? span.activity() : SENDING;
            spread(span, shares.computeIfAbsent(activity, unseen -> new double[COLUMNS]));
        }
        char[] row = new char[COLUMNS];
        double[] most = new double[COLUMNS];
        Arrays.fill(row, '.');
        shares.forEach((activity, share) -> {
            char letter = LETTERS.getOrDefault(activity, '=');
            for (int column = 0; column < COLUMNS; column++) {
                if (share[column] > most[column]) {
                    most[column] = share[column];
                    row[column] = letter;
                }
            }
        });
        shares.keySet().stream()
                .filter(activity -> new String(row).indexOf(LETTERS.getOrDefault(activity, '=')) >= 0)
                .forEach(activity -> legend.put(activity, LETTERS.get(activity)));
        return new String(row);
    }

    /** A span that takes no time still shows, if nothing else is in its column. */
    private void spread(Span span, double[] share) {
        double from = span.startNanos() / endNanos * COLUMNS;
        double to = span.endNanos() / endNanos * COLUMNS;
        int first = Math.min((int) from, COLUMNS - 1);
        share[first] += Double.MIN_NORMAL;
        for (int column = first; column < Math.min(to, COLUMNS); column++) {
            share[column] += Math.min(to, column + 1) - Math.max(from, column);
        }
    }
}
