package org.wireplan.cli.output;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.words.ShellWords;

/** Commands as a POSIX shell reads them. */
public final class Shell {
    private static final int ROOM = Lines.WIDTH - 4;

    private Shell() {}

    /** A command, continued with backslashes so that it fits {@link Answer#verbatim}. */
    public static List<String> wrapped(List<String> words) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (int i = 0; i < words.size(); i++) {
            boolean hasValue = words.get(i).startsWith("-")
                    && i + 1 < words.size()
                    && !words.get(i + 1).startsWith("-");
            String piece = ShellWords.line(words.subList(i, i + (hasValue ? 2 : 1)));
            i += hasValue ? 1 : 0;
            if (!line.isEmpty() && line.length() + 1 + piece.length() > ROOM) {
                lines.add(line + " \\");
                line = "   ";
            }
            line = line.isEmpty() ? piece : line + " " + piece;
        }
        lines.add(line);
        return lines;
    }
}
