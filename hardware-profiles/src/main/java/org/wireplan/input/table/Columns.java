package org.wireplan.input.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;

/** Hands out a table's columns by their meaning, each once. Its errors do not name their place, which is the header. */
public final class Columns {
    private static final int MOST_NAMED = 12;

    private final DelimitedTable table;
    private final ColumnChoice choice;
    private final List<Column> left;
    private final List<String> notes = new ArrayList<>();

    public Columns(DelimitedTable table, ColumnChoice choice) {
        this.table = table;
        this.choice = choice;
        left = new ArrayList<>(table.header().columns());
    }

    /** How many of these meanings a header has a column of its own for. */
    public static int count(Header header, ColumnChoice choice, Meaning... meanings) {
        List<Column> fitting = header.columns().stream()
                .filter(column -> Stream.of(meanings).anyMatch(meaning -> serves(column, meaning, choice)))
                .toList();
        long found = Stream.of(meanings)
                .filter(meaning -> fitting.stream().anyMatch(column -> serves(column, meaning, choice)))
                .count();
        return (int) Math.min(found, fitting.size());
    }

    /** Whether the user chose this column for a meaning. */
    public static boolean isChosen(Column column, String meaning, ColumnChoice choice) {
        return choice.of(meaning).stream()
                .anyMatch(name -> name.equals(Integer.toString(column.index() + 1))
                        || name.equals(column.name())
                        || (!column.words().isEmpty() && Column.words(name).equals(column.words())));
    }

    private static boolean serves(Column column, Meaning meaning, ColumnChoice choice) {
        return meaning.fits(column) || isChosen(column, meaning.name(), choice);
    }

    /** The columns that the user chose for a meaning. It is an error if the table has none of them. */
    public List<Column> chosen(String meaning) {
        List<Column> chosen = left.stream()
                .filter(column -> isChosen(column, meaning, choice))
                .toList();
        if (chosen.isEmpty() && !choice.of(meaning).isEmpty()) {
            throw new InputException("there is no column \""
                    + choice.of(meaning).get(0) + "\" to take the " + meaning + " from. " + present());
        }
        return chosen;
    }

    /** Those that fit a meaning best, all equally. */
    public List<Column> best(Meaning meaning) {
        List<Column> chosen = chosen(meaning.name());
        List<Column> free = left.stream()
                .filter(column -> choice.names().keySet().stream().noneMatch(other -> isChosen(column, other, choice)))
                .toList();
        int best = free.stream()
                .mapToInt(meaning::rank)
                .filter(rank -> rank >= 0)
                .min()
                .orElse(Integer.MAX_VALUE);
        return chosen.isEmpty()
                ? free.stream().filter(column -> meaning.rank(column) == best).toList()
                : chosen;
    }

    /** The column for a meaning, if there is one. */
    public Optional<Column> take(Meaning meaning) {
        Optional<Column> column = takeOneOf(best(meaning), meaning.name());
        column.filter(found -> choice.of(meaning.name()).isEmpty()
                        && meaning.rank(found) >= meaning.exact().size())
                .ifPresent(found -> notes.add("The column " + found + " is taken as the " + meaning.name() + "."));
        return column;
    }

    public Column require(Meaning meaning) {
        return take(meaning)
                .orElseThrow(() -> new InputException("no column is named as the " + meaning.name() + ". " + present()
                        + " " + choice.advice(meaning.name()) + " If the line is a title, put a blank line under it."));
    }

    /** It is an error if there are several, and they differ. */
    public Optional<Column> takeOneOf(List<Column> equals, String meaning) {
        if (equals.stream().map(table::cells).distinct().count() > 1) {
            throw new InputException(
                    "the columns " + listed(equals) + " could each be the " + meaning + ". " + choice.advice(meaning));
        }
        left.removeAll(equals);
        return equals.stream().findFirst();
    }

    /** Takes a column out of the running. */
    public void pass(Column column) {
        left.remove(column);
    }

    public List<Column> left() {
        return List.copyOf(left);
    }

    public ColumnChoice choice() {
        return choice;
    }

    /** What had to be assumed of the names. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Such as {@code "a", "b" and "c"}. */
    public static String listed(List<Column> columns) {
        List<String> names =
                columns.stream().limit(MOST_NAMED).map(Column::toString).toList();
        boolean more = columns.size() > MOST_NAMED;
        return names.size() < 2
                ? String.join("", names)
                : names.stream().limit(more ? MOST_NAMED : names.size() - 1).collect(Collectors.joining(", ")) + " and "
                        + (more ? "more" : names.get(names.size() - 1));
    }

    private String present() {
        return "The header has "
                + listed(table.header().columns().stream()
                        .filter(column -> !column.name().isEmpty())
                        .toList()) + ".";
    }
}
