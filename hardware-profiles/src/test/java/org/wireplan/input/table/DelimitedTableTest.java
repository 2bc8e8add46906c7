package org.wireplan.input.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.TextFile;

class DelimitedTableTest {
    private static DelimitedTable table(String text) {
        return DelimitedTable.find(
                        new TextFile("t.csv", text),
                        header -> Columns.count(header, ColumnChoice.NONE, Meaning.SIZE, Meaning.of("count", "count")))
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "size,count\n8,5\n16,6\n",
                "8;5\n16;6",
                "Sizes of run 3 of 5\n\nSize\tCount\n8\t5\n\t\n16\t6\n",
                "# size count\n  8   5\n# a remark, \"open\n 16   6\n",
                "size,count\n# size in bytes, count of calls\n8,5\nsize,count\n\"16\", \"6\"\n",
                "size|count\n:--|--:\n8|5\n16|6\n"
            })
    void onlyTheRowsAreRowsHoweverTheTableWasSaved(String text) {
        assertThat(table(text).rows())
                .extracting(DelimitedTable.Row::cells)
                .containsExactly(List.of("8", "5"), List.of("16", "6"));
    }

    @Test
    void aRowKnowsItsLineAfterACellOfSeveralLines() {
        assertThat(table("title\nsize,count,note\n8,5,\"a\nb\n\"\n\n16,6,\n").rows())
                .extracting(DelimitedTable.Row::line)
                .containsExactly(3, 7);
    }

    @Test
    void aBadFirstRowIsNoTitle() {
        assertThat(table("A title\n8,five\n16,6\n").rows())
                .extracting(DelimitedTable.Row::line)
                .containsExactly(2, 3);
    }

    @Test
    void aStrayQuoteCostsOnlyItsOwnRow() {
        DelimitedTable table = table("size,count\n8,5\n16,\"6\n32,7\n");
        assertThatThrownBy(() -> table.forEach(row -> {}))
                .hasMessage("t.csv:3: a quote is not closed, or text follows the closing one.");
        assertThat(table.rows().get(2)).isEqualTo(new DelimitedTable.Row(4, List.of("32", "7")));
    }

    private static DelimitedTable column(String separator, String cells) {
        return table("size" + separator + "count\n"
                + Stream.of(cells.split(" ", -1))
                        .map(cell -> "8" + separator + "\"" + cell + "\"\n")
                        .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,234 2,5   | ,    | false | 1.234",
                "1,234 2.5   | ;    | false | 1234",
                "1.234 2,5   | ;    | false | 1234",
                "1.5 2,5     | ;    | false | 1.5",
                "1234,567 7  | '\t' | false | 1234.567",
                "1,000 950   | ;    | true  | 1000",
                "1,500 2,250 | ;    | false | 1.5",
                "1.500 2.250 | ;    | false | 1.5",
                "1.500 2     | ,    | true  | 1.5",
                "1,500E-03 7 | ;    | false | 0.0015",
                "1,234 7     | ;    | false | NaN",
                "1.234 950   | '\t' | false | NaN",
                "1,500 2,250 | ;    | true  | NaN",
                "1.500 2.250 | ;    | true  | NaN",
                "1,500 2,250 | ,    | false | NaN",
                "1,234 2,5 2.5 | ;  | false | NaN"
            })
    void aMeasureThatReadsTwoWaysIsSettledByItsColumnOrRefused(
            String cells, String separator, boolean fine, double first) {
        DelimitedTable table = column(separator, cells);
        Column column = table.header().columns().get(1);
        assertThat(Double.valueOf(Figures.ofMeasures(table, column, fine)
                        .number(table.cells(column).get(0))))
                .isEqualTo(Double.valueOf(first));
    }

    @Test
    void aCountThatCouldBeEitherIsRefusedWithBothReadings() {
        DelimitedTable table = column("\t", "12.000 1.500");
        assertThatThrownBy(() ->
                        Figures.ofCounts(table, table.header().columns().get(1)).plain("12.000"))
                .hasMessageContainingAll("the point in \"12.000\"", "Write 12000 or 12.0000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,000", "1.000", "1 000", "1'000 B"})
    void amongWholeBytesGroupsOfThreeAreThousands(String cell) {
        DelimitedTable table = table("size,count\n\"" + cell + "\",1\n");
        assertThat(new ByteColumn(table, table.header().columns().get(0)).bytes(cell))
                .isEqualTo(1000);
    }
}
