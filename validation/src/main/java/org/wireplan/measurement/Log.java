package org.wireplan.measurement;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.wireplan.input.TextFile;

/** One file's lines without what launchers and terminals add to them, and what has been made of them so far. */
final class Log {
    /** No table is this wide; job managers' JSON is. */
    private static final int WIDEST_LINE = 1000;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[A-Za-z]");

    private static final Pattern PREFIXES = Pattern.compile("^(?:\\h*+(?:"
            + "\\[[^\\] ][^\\]]*+](?:<std(?:out|err)>)?:?" // mpirun --tag-output, mpiexec -l, UCX's log
            + "|\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d[\\d.,:+Z-]*+" // a time stamp
            + "|(?:[A-Za-z][\\w.-]*+ )?\\d++:(?=\\h|$)" // srun -l, PALS --label
            + "|[A-Za-z][A-Za-z_.-]*+\\d[\\w.-]*+:(?=\\h|$)" // pdsh, clush
            + "|\\d*+>" // a quotation
            + ")){1,6}+");

    private final String file;
    private final List<String> plainLines;
    private final List<String> lines;
    private final BitSet used = new BitSet();
    final List<Curve> curves = new ArrayList<>();
    final List<Skipped> skipped = new ArrayList<>();

    Log(TextFile text) {
        file = text.name();
        plainLines = text.text().lines().map(Log::plain).toList();
        lines = plainLines.stream()
                .map(line -> PREFIXES.matcher(line).replaceFirst("").strip())
                .toList();
    }

    private static String plain(String line) {
        String bounded = line.substring(0, Math.min(line.length(), WIDEST_LINE));
        return COLOUR.matcher(Normalizer.normalize(bounded, Normalizer.Form.NFKC))
                .replaceAll("")
                .replace("\ufeff", "");
    }

    String file() {
        return file;
    }

    int size() {
        return lines.size();
    }

    String line(int index) {
        return lines.get(index);
    }

    /** The line with its indentation, and with whatever looked like a launcher's prefix. */
    String withPrefixes(int index) {
        return plainLines.get(index);
    }

    String text(int from, int to) {
        return String.join("\n", lines.subList(from, to));
    }

    /** Marks a line as read, or as accounted for by a skip. */
    void use(int index) {
        used.set(index);
    }

    boolean isUsed(int index) {
        return used.get(index);
    }

    void skip(int index, String reason) {
        skipped.add(new Skipped(file, index + 1, reason));
    }

    /** The start of a line, fit to stand in a message. */
    String quote(int index) {
        return quote(line(index));
    }

    static String quote(String text) {
        String plain = text.replaceAll("[\\s\\p{C}]+", " ");
        return "\"" + (plain.length() > 40 ? plain.substring(0, 37) + "..." : plain) + "\"";
    }
}
