package org.wireplan.input.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.TextFile;

class DelimitedTableTest {
    private static DelimitedTable table(String text) {
        return DelimitedTable.find(new TextFile("t.csv", text), names -> DelimitedTable.column(names, "^size") >= 0)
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
    void aStrayQuoteIsAnErrorAtItsLine() {
        assertThatThrownBy(() -> table("size,count\n8,5\n16,\"6\n32,7\n"))
                .hasMessageContaining("t.csv:3: a quote is not closed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,234 | 2,5 | COMMA | 1.234", "1,234 | 2.5 | SEMICOLON | 1234", "1,234 | 7 | SEMICOLON | 1.234",
                        "1,234 | 7 | TAB | 1234",
                "1.234 | 7 | SEMICOLON | 1.234", "1.234 | 2,5 | SEMICOLON | 1234", "1.5 | 2,5 | SEMICOLON | 1.5",
                        "1234,567 | 7 | TAB | 1234.567"
            })
    void aColumnsOtherCellsSettleAFigureAndThenTheSeparator(
            String cell, String other, Separator separator, String plain) {
        assertThat(Figures.ofMeasures(List.of(cell, other), separator).plain(cell))
                .isEqualTo(plain);
    }

    @ParameterizedTest
    @EnumSource(Separator.class)
    void amongWholeBytesGroupsOfThreeAreThousands(Separator separator) {
        for (String cell : List.of("1,000", "1.000", "1 000", "1'000 B")) {
            assertThat(Figures.ofCounts(List.of(cell), separator).bytes(cell, ""))
                    .isEqualTo(1000);
        }
    }
}
