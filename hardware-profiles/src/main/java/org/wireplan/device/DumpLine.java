package org.wireplan.device;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.input.printed.PrintedLines;

/**
 * One {@code name: value} line of a dump. A line with no colon is all name.
 *
 * @param place the file and the line, for errors
 * @param name in lower case
 */
record DumpLine(String place, String name, String value) {
    /** No line of either tool comes near this; a longer one is something else. */
    private static final int MAX_CHARS = 2000;

    private static final int MAX_LINES = 500_000;

    /** The lines with which either tool starts a device, or a part of one. */
    private static final Pattern HEADING =
            Pattern.compile("(?i)#?\\h*+(?:(?:memory domain|transport): \\w+|fi_(?:info|\\w+_attr):)");

    /** The lines of each rank together, so that ranks which wrote at once do not mix. */
    static List<DumpLine> of(TextFile file) {
        if (file.text().lines().count() > MAX_LINES) {
            throw new InputException(file.name() + " has over 500,000 lines. Give the dump of one process.");
        }
        PrintedLines printed =
                new PrintedLines(file.lines(), line -> HEADING.matcher(line).lookingAt());
        List<String> lines = printed.lines();
        Map<String, List<DumpLine>> byRank = new LinkedHashMap<>();
        for (int at = 0; at < lines.size(); at++) {
            if (!lines.get(at).isBlank() && lines.get(at).length() <= MAX_CHARS) {
                byRank.computeIfAbsent(printed.printer(at), rank -> new ArrayList<>())
                        .add(split(file.name() + ":" + (at + 1), lines.get(at).strip()));
            }
        }
        return byRank.values().stream().flatMap(List::stream).toList();
    }

    private static DumpLine split(String place, String line) {
        String text = line.startsWith("#") ? line.substring(1) : line;
        int colon = text.indexOf(':');
        String name = (colon < 0 ? text : text.substring(0, colon)).strip().toLowerCase(Locale.ROOT);
        return new DumpLine(
                place, name, colon < 0 ? "" : text.substring(colon + 1).strip());
    }
}
