package org.wireplan.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.InputException;

class LayoutTest {
    @TempDir
    Path folder;

    @Test
    void aStridedLayoutMayEndInAShortBlock() {
        Layout layout = Layout.parse("64:256", 8);
        assertThat(layout.blocksBetween(0, 130)).isEqualTo(3);
        assertThat(layout.extentBytes(130)).isEqualTo(2 * 256 + 2);
    }

    @Test
    void blocksThatTouchAreOne() {
        assertThat(Layout.parse("1K:1KiB", 8)).isEqualTo(Layout.contiguous());
        Layout list = Layout.blocks("list", new long[] {0, 10, 30, 35}, new long[] {10, 5, 5, 0});
        assertThat(list.blocksBetween(0, 20)).isEqualTo(2);
        assertThat(list.offsetOf(15)).isEqualTo(30);
    }

    @Test
    void theThreeFacesOfACubeAreOneBlockRowsAndElements() {
        assertThat(Layout.parse("subarray:4x5x6:1x5x6", 8).blocksBetween(0, 240))
                .isEqualTo(1);
        assertThat(Layout.parse("subarray:4x5x6:4x1x6", 8).blocksBetween(0, 192))
                .isEqualTo(4);
        assertThat(Layout.parse("subarray:4x5x6:4x5x1", 8).blocksBetween(0, 160))
                .isEqualTo(20);
    }

    @Test
    void aSubarrayVisitsItsElementsInTheOrderOfNestedLoops() {
        Layout layout = Layout.parse("subarray:4x5x6:2x3x4:1x2x1", 4);
        long position = 0;
        for (int i = 1; i < 3; i++) {
            for (int j = 2; j < 5; j++) {
                for (int k = 1; k < 5; k++, position += 4) {
                    assertThat(layout.offsetOf(position)).isEqualTo(4L * ((i * 5 + j) * 6 + k));
                }
            }
        }
        assertThat(layout.fixedSizeBytes()).hasValue(position);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 8\n1024 16\n",
                "Block length  Offset\n8 0\n16 1 KiB\n",
                "\"0,8\"\n\"1024,16\"\n",
                "| offset | length |\n|---|---|\n| 0 | 8 |\n| 1.024 | 16 |\n",
                "offset,length\n0,8\n\"1,024\",16\n",
                "cell,note,offset,length\n7,,0,8\n9,edge,1024,16\n",
                "\uFEFFOffset,Length\r\n0,8\r\n1024,16\r\n\r\n",
                "Blocks of 2 cells\n\n\"LENGTH\";\"OFFSET\";\n\"8\";\"0\";\n16;1 KiB;\n",
                "# rank 3\n  0\t8 # first\n0x400\t16 B\n"
            })
    void aListReadsTheSameHoweverItWasSaved(String text) throws IOException {
        assertThat(list(text)).isEqualTo(Layout.blocks("list", new long[] {0, 1024}, new long[] {8, 16}));
    }

    @Test
    void everyBadLineOfAListIsNamed() {
        assertThatThrownBy(() -> list("0 8\n16\n32 -4\n#REF! 8\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("blocks.txt:4: \"#REF!\" is not a size")
                .hasMessageContaining("blocks.txt:2: the row has fewer cells")
                .hasMessageContaining("blocks.txt:3: \"-4\" is negative");
    }

    @Test
    void impossibleLayoutsSayWhy() {
        assertThatThrownBy(() -> Layout.parse("256:64", 8)).hasMessageContaining("longer than its stride");
        assertThatThrownBy(() -> Layout.parse("subarray:4x4:2x5", 8)).hasMessageContaining("In dimension 2");
        assertThatThrownBy(() -> Layout.parse("vector", 8)).hasMessageContaining("is not a layout");
        assertThatThrownBy(() -> list("offset length\n")).hasMessageContaining("holds no block");
    }

    private Layout list(String text) throws IOException {
        return Layout.parse("list:" + Files.writeString(folder.resolve("blocks.txt"), text), 8);
    }
}
