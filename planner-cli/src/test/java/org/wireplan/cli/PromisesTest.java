package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Holds the public surface to the lists in {@code promised}. No line may ever leave them, and a new one is added on
 * purpose, by running this test with {@code -Dwireplan.refresh}.
 */
class PromisesTest {
    private static final Path ROOT = Path.of(System.getProperty("wireplan.root"));
    private static final Path PROMISED = ROOT.resolve("planner-cli/src/test/promised");

    /** Between them they give each kind of answer. */
    private static final List<String> QUERIES = List.of(
            "plan put 4KiB -p textbook --reuse 1 --origin-layout 64:256",
            "plan put 4KiB -p textbook --policy mpich --goal throughput",
            "plan --workload samples/workloads/halo-3d.yaml",
            "table send -p textbook",
            "table barrier --ranks 16",
            "compare textbook efa --op put --size 8,1M",
            "compare textbook efa --workload samples/workloads/sizes.csv",
            "sensitivity put 4KiB -p textbook --reuse 24",
            "run put 4KiB -p textbook --repeat 5 --jitter 5%",
            "run --workload samples/workloads/sizes.csv -p textbook",
            "validate -p textbook --on efa --op atomic --goal latency --protocol am",
            "validate -p shm --against samples/measurements/netpipe-mpich.out",
            "profiles list",
            "profiles show textbook",
            "profiles check samples/profiles/two-rails.yaml",
            "audit --policy mpich -p textbook --op put",
            "export --for mpich -p textbook --op put",
            "knobs ucx",
            "import samples/devices/ucx-1.22-shm-tcp.txt",
            "calibrate samples/measurements/netpipe-mpich.out -p shm",
            "diagnose samples/measurements/ucx-shm.csv --peer node",
            "tune --for ucx --from samples/measurements/ucx-tcp-tuning.csv");

    @Test
    void publicClassesKeepEveryMember() throws Exception {
        hold(Exports.signatures(), "classes.txt");
    }

    @Test
    void commandsKeepEveryFlag() throws IOException {
        SortedSet<String> flags = new TreeSet<>();
        Commands.wholeModel().getSubcommands().forEach((name, command) -> addFlags(name, command, flags));
        hold(flags, "flags.txt");
    }

    @Test
    void answersKeepEveryJsonField() throws IOException {
        SortedSet<String> fields = new TreeSet<>();
        for (String query : QUERIES) {
            String line = query.replaceAll("samples/\\S+", "'" + ROOT.toString().replace("$", "\\$") + "/$0'");
            addFields(
                    query.split(" ", 2)[0] + " ",
                    Cli.run(line + " --format json").json(),
                    fields);
        }
        hold(fields, "json.txt");
    }

    private static void addFlags(String name, CommandLine command, Set<String> flags) {
        for (OptionSpec option : command.getCommandSpec().options()) {
            List.of(option.names()).forEach(flag -> flags.add(name + " " + flag));
        }
        command.getSubcommands().forEach((nested, its) -> addFlags(name + " " + nested, its, flags));
    }

    /** A key in upper case is data, such as a variable's name, and not a field. */
    private static void addFields(String path, JsonNode node, Set<String> fields) {
        if (node.isArray()) {
            node.forEach(item -> addFields(path + "[]", item, fields));
        }
        node.properties().stream()
                .filter(field -> !field.getKey().matches("[A-Z_]+"))
                .forEach(field -> {
                    fields.add(path + "." + field.getKey());
                    addFields(path + "." + field.getKey(), field.getValue(), fields);
                });
    }

    private static void hold(SortedSet<String> present, String list) throws IOException {
        Path file = PROMISED.resolve(list);
        List<String> promised = Files.readAllLines(file);
        assertThat(promised.stream().filter(line -> !present.contains(line)))
                .as("promised in %s, but gone", list)
                .isEmpty();
        if (Boolean.getBoolean("wireplan.refresh")) {
            Files.write(file, present);
        } else {
            present.removeAll(Set.copyOf(promised));
            assertThat(present)
                    .as("not in %s. Hide them, or promise them for good with -Dwireplan.refresh", list)
                    .isEmpty();
        }
    }
}
