package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wireplan.input.table.Column;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** What the words around a user's own figures say of the experiment: a column's name, a cell or a title. */
final class Wording {
    private record Named(Pattern words, OperationKind op) {
        Named(String words, OperationKind op) {
            this(Pattern.compile("\\b(?:" + words + ")\\b"), op);
        }
    }

    private static final List<Named> OPERATIONS = List.of(
            new Named("r?get acc(?:umulate)?", OperationKind.GET_ACCUMULATE),
            new Named("r?acc(?:umulate)?", OperationKind.ACCUMULATE),
            new Named("fetch (?:and op|atomic|add)|fop", OperationKind.FETCH_ATOMIC),
            new Named("compare and swap|cswap|cas", OperationKind.CSWAP),
            new Named("r?put|write", OperationKind.PUT),
            new Named("r?get|read", OperationKind.GET),
            new Named("send ?recv|i?send|ping ?p[io]ng|(?:uni|bi)band", OperationKind.SEND));

    private static final String GPU = "gpu|cuda|rocm|device|dd|d d|d2d";
    private static final String BOTH_WAYS = "ping ?ping|send ?recv|bibw|biband|bi ?dir(?:ectional)?";
    private static final String ECHO = "ping ?p[io]ng|send ?recv|lat|latency";
    private static final String STREAM = "bw|bibw|bandwidth|(?:uni|bi)band";
    private static final Pattern KNOWN = Pattern.compile("\\b(?:"
            + OPERATIONS.stream().map(named -> named.words().pattern()).collect(Collectors.joining("|"))
            + "|" + String.join("|", GPU, BOTH_WAYS, ECHO, STREAM) + "|host|hh|mpi|osu|imb|rdma|rma|ib|unidir)\\b");

    /** In a sentence, "get" and "GPU" speak of the experiment only beside certain words. */
    private static final Pattern IN_A_TITLE =
            Pattern.compile("\\b(?:(?:mpi|osu|rdma|rma|shmem|ib) (?:r?put|r?get(?! acc)|write|read)"
                    + "|(?:put|get|write|read)(?= (?:lat|latency|bw|bandwidth)\\b)|(?:get )?(?:accumulate|acc(?= lat))|fetch and op|compare and swap"
                    + "|(?<=mpi |put |get |accumulate )(?:cuda|rocm)|(?:gpu|device|cuda|rocm)(?= (?:memory|buffers?)\\b)|d d|"
                    + BOTH_WAYS + "|ping ?pong)\\b");

    private static final Pattern COLLECTIVE = Pattern.compile(
            "\\b(?:i?all ?(?:reduce|gather|to ?all)v?|i?bcast|broadcast|reduce scatter|(?<=mpi |osu )(?:reduce|gather|scatter|barrier))\\b");
    private static final Pattern SYNCHRONISED =
            Pattern.compile("synchroni[sz]ation (?:mpi win )?(?:lock|fence|post|pscw)");
    private static final Pattern DATATYPE = Pattern.compile("(?i)\\b(?:data)?type:? +(\\w+)");

    private Wording() {}

    /** Whether a name is wholly made of words for experiments. One such as {@code get_zcopy} is another thing's. */
    static boolean isKnown(String name) {
        String words = Column.words(name);
        return !words.isEmpty() && KNOWN.matcher(words).replaceAll("").isBlank();
    }

    /** Whether a known name says which operation ran. */
    static boolean namesAnOperation(String name) {
        return isKnown(name) && (operation(Column.words(name)).isPresent() || has(Column.words(name), "osu"));
    }

    /** The experiment as a known name changes it. */
    static Experiment underName(Experiment base, String name) {
        if (!isKnown(name)) {
            return base;
        }
        String words = Column.words(name);
        Experiment named = operation(words).map(base::withOp).orElse(base);
        named = has(words, GPU) ? named.withMemory(Memory.GPU, Memory.GPU) : named;
        named = has(words, BOTH_WAYS) ? named.withFlows(2) : named;
        return has(words, STREAM)
                ? named.withGoal(Goal.THROUGHPUT)
                : has(words, ECHO) ? named.withGoal(Goal.LATENCY) : named;
    }

    /** The words of a title that bear on the experiment, as a known name; empty if it has none. */
    static String ofTitle(String title) {
        return IN_A_TITLE
                .matcher(Column.words(title))
                .results()
                .map(MatchResult::group)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    /** With the datatype and the epochs that a title states. */
    static Experiment withDetails(Experiment experiment, String title) {
        return experiment
                .withDatatype(DATATYPE.matcher(title)
                        .results()
                        .findFirst()
                        .map(type -> TypeNames.parse(type.group(1)))
                        .orElse(null))
                .withSynchronisation(experiment.op().isOneSided()
                        && experiment.goal() != Goal.THROUGHPUT
                        && SYNCHRONISED.matcher(Column.words(title)).find());
    }

    static Optional<String> collectiveIn(String text) {
        return COLLECTIVE.matcher(Column.words(text)).results().findFirst().map(MatchResult::group);
    }

    /** All that run both ways add up their two bandwidths, but for PingPing. */
    static boolean sumsBothWays(String name) {
        return has(Column.words(name), BOTH_WAYS) && !has(Column.words(name), "ping ?ping");
    }

    private static Optional<OperationKind> operation(String words) {
        return OPERATIONS.stream()
                .filter(named -> named.words().matcher(words).find())
                .map(Named::op)
                .findFirst();
    }

    private static boolean has(String words, String any) {
        return words.matches(".*\\b(?:" + any + ")\\b.*");
    }
}
