package org.wireplan.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.audit.Demand;
import org.wireplan.audit.KnobSearch;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

class ExportedFilesTest {
    private static final String HOSTILE = "a */ #error /* ??/\necho hi $(echo) `echo` '\" \\";

    @TempDir
    Path folder;

    @Test
    void theHeaderCompilesAndAgreesWithTheTablesAtEveryBoundary() throws Exception {
        Planner planner = Planner.on(Profiles.load("textbook")
                .with(List.of(
                        "host.buffers.size=4KiB",
                        "gpu.copy.launch=1us",
                        "gpu.copy.latency=1us",
                        "gpu.copy.bandwidth=20GB/s",
                        "gpu.buffers.size=4KiB",
                        "gpu.buffers.count=1",
                        "gpu.direct.latency=0",
                        "gpu.direct.bandwidth=10GB/s"))
                .named(HOSTILE, "")
                .profile());
        List<Operation> shapes = List.of(Operation.of(OperationKind.PUT, 0), Operation.of(OperationKind.CSWAP, 8));
        Function<Operation, Table> tables = op -> Tables.overSize(planner, op, 0.01);
        Files.writeString(folder.resolve("tables.h"), CHeader.of(planner, shapes, 0.01));
        StringBuilder calls = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (Memory memory : Memory.values()) {
            probe(tables, shapes.get(0).withMemory(memory, memory), 0, calls, expected);
            probe(tables, shapes.get(1).withMemory(memory, memory), 0, calls, expected);
            for (long block : CHeader.blocks(memory)) {
                Layout layout = Layout.strided(block, 2 * block);
                Operation op = shapes.get(0)
                        .withMemory(memory, memory)
                        .withOriginLayout(layout)
                        .withTargetLayout(layout);
                probe(tables, op, block, calls, expected);
            }
        }
        assertThat(compiled(calls)).containsExactlyElementsOf(expected);
        assertThat(expected).contains("inject/write", "zcopy/write", "zcopy/atomic");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sendsAgreeWithTheTablesOfAMachineWithTheDefaultBound(boolean robust) throws Exception {
        HardwareProfile machine = Profiles.load("textbook")
                .with(List.of("host.buffers.size=4KiB"))
                .profile();
        Planner bounded = Planner.on(machine.withUnexpectedLimit(65536));
        Operation send = Operation.of(OperationKind.SEND, 0);
        Function<Operation, Table> tables =
                op -> robust ? Tables.robust(bounded, op, 0.01) : Tables.overSize(bounded, op, 0.01);
        CHeader header = CHeader.make(Planner.on(machine), List.of(send), new CHeader.Options(0.01, robust, HOSTILE));
        Files.writeString(folder.resolve("tables.h"), header.text());

        StringBuilder calls = new StringBuilder();
        List<String> expected = new ArrayList<>();
        probe(tables, send, 0, calls, expected);
        for (long block : List.of(8L, 2048L)) {
            Layout layout = Layout.strided(block, 2 * block);
            probe(tables, send.withOriginLayout(layout).withTargetLayout(layout), block, calls, expected);
        }
        calls.append("""
                const wireplan_range *cut = wireplan_find(WIREPLAN_OP_SEND, 1 << 30, 8, WIREPLAN_HOST);
                printf("%d %d %d %d\\n", (int) WIREPLAN_SEND_INJECT_SEND_MAX, WIREPLAN_SEND_EAGER_MAX <= 65536,
                       (int) cut->fragment, (int) cut->window);
                """);
        expected.add("96 1 4096 8");

        assertThat(compiled(calls)).containsExactlyElementsOf(expected);
        assertThat(header.warnings()).singleElement().asString().contains("default of 64 KiB");
    }

    @Test
    void aShellSourcesTheKnobsAndNothingElse() throws Exception {
        HardwareProfile machine = Profiles.load("textbook").profile();
        List<Demand> puts = List.of(new Demand(Operation.of(OperationKind.PUT, 8192), 1));
        KnobSearch tuning = KnobSearch.of(Library.GASNET.policy().with("GASNET_VIS_AMPIPE", "yes"), machine, puts);
        Files.writeString(folder.resolve("knobs.sh"), ShellFile.of(tuning, HOSTILE));

        assertThat(run("sh", "-euc", "unset CPPFLAGS; . ./knobs.sh; echo $GASNET_VIS_AMPIPE $CPPFLAGS"))
                .matches("yes -DGASNETE_GETPUT_MEDIUM_LONG_THRESHOLD=\\d+\n");
    }

    @Test
    void saysSoWhenTheDefaultsAreBest() {
        List<Demand> puts = List.of(new Demand(Operation.of(OperationKind.PUT, 1 << 20), 1));
        KnobSearch tuning =
                KnobSearch.of(Library.MPICH.policy(), Profiles.load("textbook").profile(), puts);

        assertThat(ShellFile.of(tuning, "textbook"))
                .contains("The defaults are already best")
                .doesNotContain("\nexport");
    }

    @Test
    void aLossThatNoKnobMendsIsNotCalledBest() {
        List<Demand> puts = List.of(new Demand(Operation.of(OperationKind.PUT, 8), 1));
        KnobSearch search =
                KnobSearch.of(Library.GASNET.policy(), Profiles.load("textbook").profile(), puts);

        assertThat(ShellFile.of(search, "textbook"))
                .contains("No setting lowers", "audit")
                .doesNotContain("best");
    }

    private static void probe(
            Function<Operation, Table> tables, Operation op, long block, StringBuilder calls, List<String> expected) {
        for (Table.Range range : tables.apply(op).ranges()) {
            for (long size : List.of(range.fromBytes(), Math.min(range.toBytes(), Operation.MAX_BYTES))) {
                calls.append(String.format(
                        Locale.ROOT,
                        "puts(wireplan_protocol_name(wireplan_choose(WIREPLAN_OP_%s, %d, %d, WIREPLAN_%s)));\n",
                        op.kind().name(),
                        size,
                        block,
                        op.target().memory().name()));
                expected.add(range.protocol());
            }
        }
    }

    /** The lines that these statements print. */
    private List<String> compiled(CharSequence calls) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("main.c"),
                "#include \"tables.h\"\n#include <stdio.h>\nint main(void) {\n" + calls + "}\n");
        assertThat(run("gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o", "main", "main.c"))
                .isEmpty();
        return run(folder.resolve("main").toString()).lines().toList();
    }

    private String run(String... command) throws IOException, InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort(command[0] + " is not installed");
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
