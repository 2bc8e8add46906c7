package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.DelimitedTable;

/** Columns of the user's own that take a few values, such as a transport or a threshold. Remarks and time stamps take many. */
final class CsvLabels {
    private static final String REPEATS = "runs?|reps?|repeats?|trials?|samples?|rounds?|seed";
    private static final Pattern NO_CONDITION = Pattern.compile("|.*\\b(?:" + REPEATS
            + "|repetitions?|iter\\w*|index|count|n|std\\w*|err\\w*|min|max|rate|date|timestamp|elapsed)\\b.*");
    private static final Pattern REMARK = Pattern.compile("notes?|remarks?|comments?");
    private static final Predicate<String> WORD = Pattern.compile("\\A\\p{L}").asPredicate();
    private static final Predicate<String> MEASURED =
            Pattern.compile("\\d*[.,]\\d+|.*\\d:\\d\\d.*").asMatchPredicate();
    private static final Pattern RANKS =
            Pattern.compile("(?:n|num |mpi )?(?:ranks|procs|processes|tasks)|np|comm size");
    private static final Pattern PAIRS = Pattern.compile("(?:n|num )?(?:pairs|threads)");

    private final List<Column> unread;
    private final List<Column> labels = new ArrayList<>();

    /** For each label's cell in lower case, how it was first written. */
    private final Map<List<Object>, String> spellings = new HashMap<>();

    /** {@code key} gives what rows have in common that would be repeats of each other but for a label. */
    CsvLabels(List<DelimitedTable.Row> rows, List<Column> unread, Function<DelimitedTable.Row, Object> key) {
        this.unread = unread;
        List<Column> candidates = unread.stream()
                .filter(column -> !REMARK.matcher(column.words()).matches())
                .toList();
        if (!candidates.isEmpty()) {
            List<List<DelimitedTable.Row>> alike = List.copyOf(
                    rows.stream().collect(Collectors.groupingBy(key)).values());
            long kinds = 1;
            for (Column column : candidates.stream()
                    .filter(each -> isLabel(each, rows, alike))
                    .toList()) {
                labels.add(column);
                long finer = rows.stream()
                        .map(row -> labels.stream().map(row::cell).toList())
                        .distinct()
                        .count();
                if (finer == kinds) {
                    // It only says again what the earlier ones do.
                    labels.remove(column);
                }
                kinds = finer;
            }
        }
    }

    private static boolean isLabel(Column column, List<DelimitedTable.Row> rows, List<List<DelimitedTable.Row>> alike) {
        Set<String> values = values(column, rows);
        if (values.size() < 2) {
            return false;
        }
        int mostAtOneSize = alike.stream()
                .mapToInt(some -> values(column, some).size())
                .max()
                .orElse(0);
        boolean recurs = 2 * values.size() <= rows.size();
        if (values.stream().allMatch(WORD)) {
            return recurs || mostAtOneSize == values.size();
        }
        if (mostAtOneSize < 2 || NO_CONDITION.matcher(column.words()).matches()) {
            return false;
        }
        return values.stream().anyMatch(MEASURED)
                ? recurs && mostAtOneSize == values.size()
                : recurs || mostAtOneSize == values.size();
    }

    private static Set<String> values(Column column, List<DelimitedTable.Row> rows) {
        return rows.stream()
                .map(row -> row.cell(column).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    /** Whether a column numbers the runs, and so says that rows of one size are repeats. */
    boolean countRepeats() {
        return unread.stream().anyMatch(column -> column.words().matches("(?:" + REPEATS + ")(?: \\w+)?"));
    }

    /** The columns on which {@link #of} and {@link #apply} depend. */
    List<Column> telling() {
        return unread.stream()
                .filter(column -> labels.contains(column) || countsFlows(column))
                .toList();
    }

    /** A word stands for itself, and a figure needs its column's name. */
    List<String> of(DelimitedTable.Row row) {
        return labels.stream()
                .map(column -> {
                    String cell = row.cell(column);
                    String first =
                            spellings.computeIfAbsent(List.of(column, cell.toLowerCase(Locale.ROOT)), key -> cell);
                    return first.isEmpty() || WORD.test(first) ? first : column.name() + "=" + first;
                })
                .toList();
    }

    /** With the ranks or threads that ran at once, and what a label such as {@code gpu} says. */
    Experiment apply(Experiment base, DelimitedTable.Row row) {
        Experiment experiment = base;
        for (Column column : unread) {
            String cell = row.cell(column);
            if (countsFlows(column) && cell.matches("\\d{1,4}")) {
                int count = Integer.parseInt(cell);
                int pairs = RANKS.matcher(column.words()).matches() ? (count + 1) / 2 : count;
                experiment =
                        experiment.withFlows((int) Math.min(1 << 24, (long) experiment.flows() * Math.max(1, pairs)));
            } else if (labels.contains(column)) {
                experiment = Wording.underName(experiment, cell);
            }
        }
        return experiment;
    }

    private static boolean countsFlows(Column column) {
        return RANKS.matcher(column.words()).matches()
                || PAIRS.matcher(column.words()).matches();
    }
}
