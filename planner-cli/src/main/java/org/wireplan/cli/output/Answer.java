package org.wireplan.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command's result, for every format at once. Text and Markdown show the blocks in order and then the notes. JSON has
 * the fields, the keyed tables and the notes. CSV is one table, and its notes go to standard error.
 *
 * <pre>{@code
 * new Answer()
 *         .headline("pack/write wins")
 *         .field("regret", 0.02)
 *         .table("candidates", Table.of(candidates)
 *                 .column("protocol", Candidate::protocol)
 *                 .column("time", "time_ns", c -> Cell.time(c.timeNanos())))
 *         .note("Predicted, not measured.");
 * }</pre>
 */
public final class Answer {
    /** A part of the text. */
    sealed interface Block {}

    record Headline(String text) implements Block {}

    record Heading(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record Verbatim(List<String> lines) implements Block {}

    /** Cells in rows; {@code titles} is empty where there is no header. */
    record Grid(List<String> titles, List<List<Cell>> rows) implements Block {}

    private final List<Block> blocks = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> besideCsv = new ArrayList<>();
    private final Fields fields = new Fields();
    private @Nullable Table<?> csv;

    /** The answer in one line, in bold. */
    public Answer headline(String text) {
        return add(new Headline(text));
    }

    /** A title for the block that follows. */
    public Answer heading(String text) {
        return add(new Heading(text));
    }

    /** A paragraph, wrapped. It follows a headline or another paragraph without a blank line. */
    public Answer text(String text) {
        return add(new Paragraph(text));
    }

    /** Lines that are never wrapped: commands to paste, a chart. */
    public Answer verbatim(List<String> lines) {
        return lines.isEmpty() ? this : add(new Verbatim(List.copyOf(lines)));
    }

    /** A table for text and Markdown only. One with no rows is left out. */
    public Answer table(Table<?> table) {
        Grid grid = table.grid();
        return grid.rows().isEmpty() ? this : add(grid);
    }

    /** A table that is also the JSON array {@code key}. The first such table is the CSV, unless {@link #csv} is used. */
    public Answer table(String key, Table<?> table) {
        csv = csv == null ? table : csv;
        return field(key, table).table(table);
    }

    /** A JSON field; see {@link Fields#put} for the values. */
    public Answer field(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    /** The table that CSV prints. With no table at all, CSV is one row of the fields. */
    public Answer csv(Table<?> table) {
        csv = table;
        return this;
    }

    /** A caveat or a circumstance, which every format carries. */
    public Answer note(String text) {
        notes.add(text);
        return this;
    }

    /** The whole answer, with no colour. */
    public String render(Format format) {
        return render(format, false);
    }

    String render(Format format, boolean colour) {
        return switch (format) {
            case TEXT -> new TextWriter(colour).write(blocks, notes);
            case MARKDOWN -> MarkdownWriter.write(blocks, notes);
            case JSON -> JsonWriter.write(new Fields().putAll(fields).put("notes", notes));
            case CSV -> csv == null ? CsvWriter.write(fields) : CsvWriter.write(csv.keys(), csv.records());
        };
    }

    /** Something that the blocks and the fields hold, and that the reader of CSV must not miss. */
    public Answer besideCsv(String text) {
        besideCsv.add(text);
        return this;
    }

    List<String> notes() {
        return Stream.concat(besideCsv.stream(), notes.stream()).toList();
    }

    private Answer add(Block block) {
        blocks.add(block);
        return this;
    }
}
