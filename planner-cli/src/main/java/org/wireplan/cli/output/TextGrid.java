package org.wireplan.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wireplan.cli.output.Answer.Grid;

/** Fits a table to a width: long text wraps in its column, and columns that still do not fit go in a further panel. */
final class TextGrid {
    private static final int GAP = 2;
    private static final int NARROWEST_WRAP = 28;

    private final List<List<Cell>> rows = new ArrayList<>();
    private final int[] widths;
    private final boolean[] flushRight;
    private final int room;
    private final Ink ink;

    TextGrid(Grid grid, int room, Ink ink) {
        this.room = room;
        this.ink = ink;
        if (!grid.titles().isEmpty()) {
            rows.add(grid.titles().stream()
                    .map(title -> new Cell(title, title, Cell.Tone.FAINT))
                    .toList());
        }
        rows.addAll(grid.rows());
        widths = new int[rows.get(0).size()];
        flushRight = new boolean[widths.length];
        for (int column = 0; column < widths.length; column++) {
            flushRight[column] = isNumeric(grid, column);
            for (List<Cell> row : rows) {
                widths[column] = Math.max(widths[column], row.get(column).text().length());
            }
        }
        narrow();
    }

    static boolean isNumeric(Grid grid, int column) {
        boolean any = false;
        for (List<Cell> row : grid.rows()) {
            Object value = row.get(column).value();
            if (value != null && !(value instanceof Number)) {
                return false;
            }
            any |= value != null;
        }
        return any;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        int next = 1;
        do {
            List<Integer> panel = new ArrayList<>(List.of(0));
            int used = widths[0];
            while (next < widths.length && used + GAP + widths[next] <= room) {
                used += GAP + widths[next];
                panel.add(next++);
            }
            if (!lines.isEmpty()) {
                lines.add("");
            }
            rows.forEach(row -> addRow(row, panel, lines));
        } while (next < widths.length);
        return lines;
    }

    /** Takes from the widest column that can give, and so cuts no name or path that a reader might copy. */
    private void narrow() {
        int[] least = IntStream.range(0, widths.length).map(this::narrowest).toArray();
        int excess = IntStream.of(widths).sum() + GAP * (widths.length - 1) - room;
        for (; excess > 0; excess--) {
            int widest = -1;
            for (int column = 0; column < widths.length; column++) {
                if (widths[column] > least[column] && (widest < 0 || widths[column] > widths[widest])) {
                    widest = column;
                }
            }
            if (widest < 0) {
                return;
            }
            widths[widest]--;
        }
    }

    private int narrowest(int column) {
        int longestWord = 0;
        for (List<Cell> row : rows) {
            for (String word : row.get(column).text().split(" ", -1)) {
                longestWord = Math.max(longestWord, word.length());
            }
        }
        // A panel has the first column and at least one more, so each must leave room for the other.
        int beside = column == 0 ? NARROWEST_WRAP : Math.min(widths[0], narrowest(0));
        return Math.max(NARROWEST_WRAP, Math.min(longestWord, room - GAP - beside));
    }

    private void addRow(List<Cell> row, List<Integer> panel, List<String> lines) {
        List<List<String>> wrapped = new ArrayList<>();
        int height = 1;
        for (int column : panel) {
            List<String> cell = Lines.wrap(row.get(column).text(), widths[column]);
            wrapped.add(cell);
            height = Math.max(height, cell.size());
        }
        for (int depth = 0; depth < height; depth++) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < panel.size(); i++) {
                int column = panel.get(i);
                String text = depth < wrapped.get(i).size() ? wrapped.get(i).get(depth) : "";
                String padding = " ".repeat(widths[column] - text.length());
                String painted = ink.in(row.get(column).tone(), text);
                line.append(flushRight[column] ? padding + painted : painted + padding)
                        .append(" ".repeat(GAP));
            }
            lines.add(line.toString());
        }
    }
}
