package org.wireplan.measurement;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the command above a table says of its ranks. */
final class Launch {
    private static final Pattern COMMAND =
            Pattern.compile("\\b(?:mpirun|mpiexec|srun|aprun|oshrun|jsrun|ibrun|prterun)\\b(.*)");
    private static final Pattern RANKS = Pattern.compile("\\h(?:--?np|--?n|--ntasks)[\\h=]*+(\\d{1,6})\\b");
    private static final Pattern NODES = Pattern.compile("\\h(?:-N|--nodes)[\\h=]*+(\\d{1,4})\\b");
    private static final Pattern PER_NODE = Pattern.compile(
            "(?:\\h(?:--ntasks-per-node|--?npernode|-ppn|-perhost)[\\h=]++|\\bppr:(?=\\d++:node))(\\d{1,4})\\b");

    private Launch() {}

    /** For a benchmark that pairs up all its ranks. Where the log does not say, it is one pair, with a note. */
    static int pairs(Section section) {
        Optional<Integer> ranks = ranks(section);
        if (ranks.isEmpty()) {
            section.note(
                    "The benchmark pairs up all its ranks, and the log does not say how many ran. It is taken as one"
                            + " pair. If there were more, say so, as in --benchmark 'mpirun -np 64'.");
        }
        return Math.max(1, ranks.orElse(2) / 2);
    }

    static Optional<Integer> ranks(Section section) {
        String command = section.said(COMMAND).orElse("");
        return number(RANKS, command)
                .or(() -> number(NODES, command)
                        .flatMap(nodes -> number(PER_NODE, command).map(each -> nodes * each)))
                .filter(count -> count > 0);
    }

    /** {@code -N} counts nodes for srun, and the ranks of a node for mpirun and aprun. An IMB log has its command only once. */
    static int ranksPerNode(Section section, int ranks) {
        Optional<MatchResult> launch = section.before(COMMAND).or(() -> section.earlier(COMMAND));
        String command = launch.map(match -> match.group(1)).orElse("");
        boolean countsNodes =
                launch.filter(match -> match.group().startsWith("srun")).isPresent();
        int launched = number(RANKS, command).orElse(ranks);
        Optional<Integer> perNode = number(PER_NODE, command)
                .or(() -> number(NODES, command)
                        .filter(count -> count > 0)
                        .map(count -> countsNodes ? (launched - 1) / count + 1 : count))
                .filter(count -> count > 0);
        if (perNode.isEmpty()) {
            section.note(
                    "The log does not say how many ranks shared a node, so each is taken to have its own. If not, say so, as in --benchmark 'mpirun --map-by ppr:4:node'.");
        }
        return Math.min(ranks, perNode.orElse(1));
    }

    /** The first group of the first match, which has a few digits. */
    static Optional<Integer> number(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> Integer.valueOf(match.group(1)));
    }
}
