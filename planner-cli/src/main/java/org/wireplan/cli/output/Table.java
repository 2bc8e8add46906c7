package org.wireplan.cli.output;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One row for each item. A column has a title for people, a key for JSON and CSV, or both. Its function returns a
 * {@link Cell}, or anything that {@link Fields#put} takes.
 */
public final class Table<T> {
    private record Column<T>(
            @Nullable String title, @Nullable String key, Function<T, ? extends @Nullable Object> of) {}

    private final List<T> items;
    private final List<Column<T>> columns = new ArrayList<>();

    private Predicate<T> isShown = item -> true;

    private Table(List<T> items) {
        this.items = items;
    }

    public static <T> Table<T> of(Collection<T> items) {
        return new Table<>(List.copyOf(items));
    }

    /** Leaves the other items out of text and Markdown. */
    public Table<T> showing(Predicate<T> test) {
        isShown = test;
        return this;
    }

    /** A column in every format, whose title is its key too. */
    public Table<T> column(String name, Function<T, ? extends @Nullable Object> value) {
        return column(name, name, value);
    }

    public Table<T> column(String title, String key, Function<T, ? extends @Nullable Object> value) {
        columns.add(new Column<>(title, key, value));
        return this;
    }

    /** A column in text and Markdown only. A table whose titles are all empty has no header. */
    public Table<T> shown(String title, Function<T, ? extends @Nullable Object> value) {
        columns.add(new Column<>(title, null, value));
        return this;
    }

    /** A column in JSON and CSV only. CSV leaves out one that holds tables or objects. */
    public Table<T> data(String key, Function<T, ? extends @Nullable Object> value) {
        columns.add(new Column<>(null, key, value));
        return this;
    }

    /** Each item's keyed columns. */
    public List<Fields> records() {
        List<Fields> records = new ArrayList<>();
        for (T item : items) {
            Fields record = new Fields();
            for (Column<T> column : columns) {
                if (column.key != null) {
                    record.put(column.key, column.of.apply(item));
                }
            }
            records.add(record);
        }
        return records;
    }

    List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (Column<T> column : columns) {
            if (column.key != null) {
                keys.add(column.key);
            }
        }
        return keys;
    }

    /** The titled columns, less those that are empty in every row. */
    Answer.Grid grid() {
        List<String> titles = new ArrayList<>();
        List<List<Cell>> rows = new ArrayList<>();
        List<T> shown = items.stream().filter(isShown).toList();
        shown.forEach(item -> rows.add(new ArrayList<>()));
        for (Column<T> column : columns) {
            if (column.title == null) {
                continue;
            }
            List<Cell> cells =
                    shown.stream().map(item -> Cell.of(column.of.apply(item))).toList();
            if (cells.stream().anyMatch(cell -> !cell.text().isEmpty())) {
                titles.add(column.title);
                for (int row = 0; row < cells.size(); row++) {
                    rows.get(row).add(cells.get(row));
                }
            }
        }
        return new Answer.Grid(
                String.join("", titles).isEmpty() ? List.of() : titles, titles.isEmpty() ? List.of() : rows);
    }
}
