package org.wireplan.measurement;

import java.util.Optional;
import java.util.regex.Pattern;

/** What the command above a table says of its ranks. */
final class Launch {
    private static final Pattern COMMAND =
            Pattern.compile("\\b(?:mpirun|mpiexec|srun|aprun|oshrun|jsrun|ibrun|prterun)\\b(.*)");
    private static final Pattern RANKS = Pattern.compile("\\h(?:--?np|--?n|--ntasks)[\\h=]*+(\\d{1,6})\\b");
    private static final Pattern NODES = Pattern.compile("\\h(?:-N|--nodes)[\\h=]*+(\\d{1,4})\\b");
    private static final Pattern PER_NODE = Pattern.compile("\\h--ntasks-per-node[\\h=]++(\\d{1,4})\\b");

    private Launch() {}

    /** For a benchmark that pairs up all its ranks. Where the log does not say, it is one pair, with a note. */
    static int pairs(Section section) {
        String command = section.said(COMMAND).orElse("");
        Optional<Integer> ranks = number(RANKS, command)
                .or(() -> number(NODES, command)
                        .flatMap(nodes -> number(PER_NODE, command).map(each -> nodes * each)));
        if (ranks.isEmpty()) {
            section.note(
                    "The benchmark pairs up all its ranks, and the log does not say how many ran. It is taken as one"
                            + " pair. If there were more, say so, as in --benchmark 'mpirun -np 64'.");
        }
        return Math.max(1, ranks.orElse(2) / 2);
    }

    /** The first group of the first match, which has a few digits. */
    static Optional<Integer> number(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> Integer.valueOf(match.group(1)));
    }
}
