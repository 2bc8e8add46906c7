package org.wireplan.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.InputException;

/** In the texts a slash between blanks ends a line. */
class BlockListsTest {
    @TempDir
    Path folder;

    private Layout list(String lines, String choice) throws IOException {
        return Layout.parse(
                "list:" + Files.writeString(folder.resolve("b"), lines.replace(" / ", "\n") + "\n") + choice, 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "offset (KiB),length (KiB) / 0,1 / 4,2",
                "length_kib;offset_bytes / 1;0 / 2;4096",
                "elem_size,offset,length / 8,0,1024 / 8,4096,2048",
                "type size,src offset,chunk size / 8,0,1024 / 8,4096,2048",
                "start,end,size / 0,1024,1024 / 4096,6144,2048",
                "| offset | length | / |---|---| / | 0 | 1024 | / | 4096 | 2048 |",
                "offset | length / :-: | :-: / **0** | 1024 / 4096 | 2048",
                "Block length Offset / 1024 0 / 2048 4096",
                "# length offset / 1024 0 / 2048 4096",
                "My blocks /  / 0 1024 / 4096 2048"
            })
    void eachOfTheseIsTheSameList(String lines) throws IOException {
        assertThat(list(lines, "")).isEqualTo(Layout.blocks("b", new long[] {0, 4096}, new long[] {1024, 2048}));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "start,end / 0,1024                                 ! the column \"end\"",
                "offset last / 0 1023                               ! the column \"last\"",
                "count,displ / 8,16                                 ! \"count\" has no unit",
                "x / # displs counts / 16 8                         ! \"counts\" has no unit",
                "O 1024 / 4096 1024                                 ! b:1: \"O\" is not a size",
                "o,1024 / 4096,1024                                 ! b:1:",
                "displacement (doubles),blocklength (doubles) / 0,8 ! (doubles)",
                "offset,length_elems / 0,8                          ! length_elems",
                "first,second / 0,8                                 ! no column is named as the offset",
                "src_offset,dst_offset,length / 0,64,8              ! Choose with list:FILE,offset=NAME"
            })
    void whatCouldBeMisreadIsRefused(String lines, String problem) {
        assertThatThrownBy(() -> list(lines, ""))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void eachEndMayTakeItsOwnColumnOfOneFile() throws IOException {
        assertThat(list("src_offset,dst_offset,length / 0,64,8", ",offset=dst_offset")
                        .offsetOf(0))
                .isEqualTo(64);
    }
}
