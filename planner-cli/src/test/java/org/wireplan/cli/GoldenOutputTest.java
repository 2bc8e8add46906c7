package org.wireplan.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Scripts rely on flags and on JSON fields, so none may go or change its name unnoticed. */
class GoldenOutputTest {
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

    private static final List<String> ADVICE = List.of(
            "diagnose samples/measurements/ucx-shm.csv --peer node --library ucx,open-mpi",
            "diagnose samples/measurements/netpipe-mpich.out --library mpich",
            "export --for ucx -p textbook --op send",
            "export --for gasnet -p myrinet-gm --op put",
            "calibrate samples/measurements/netpipe-mpich.out -p shm",
            "tune --for ucx --from samples/measurements/ucx-tcp-tuning.csv -o -");

    private static final int LONGEST_TEXT = 40;

    @BeforeAll
    static void copyTheCheckout() throws IOException {
        ScratchCheckout.of(Path.of(System.getProperty("wireplan.root")));
    }

    @Test
    void advice() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String query : ADVICE) {
            lines.add("$ wireplan " + query);
            lines.addAll(ShellLine.run("./wireplan " + query).lines());
            lines.add("");
        }
        Golden.hold("advice.txt", lines);
    }

    /** A flag that an earlier command has described in the same words is only named. */
    @Test
    void help() throws IOException {
        List<String> commands = new ArrayList<>(List.of(""));
        Commands.wholeModel().getSubcommands().forEach((name, command) -> {
            commands.add(name);
            command.getSubcommands().keySet().forEach(nested -> commands.add(name + " " + nested));
        });
        List<String> lines = new ArrayList<>();
        Set<String> described = new HashSet<>();
        for (String command : commands) {
            List<String> again = new ArrayList<>();
            for (String entry :
                    Cli.run(command + " --help").succeeded().out().strip().split("\n(?! {8})", -1)) {
                String words = entry.strip().replaceAll("\\s+", " ");
                if (!words.startsWith("-") || described.add(words)) {
                    lines.add((entry.startsWith(" ") ? "  " : "") + words);
                } else {
                    again.add(words.split("[ =,\\[]", 2)[0]);
                }
            }
            lines.add(again.isEmpty() ? "" : "  as above: " + String.join(" ", again) + "\n");
        }
        Golden.hold("help.txt", lines);
    }

    /** Each object is one line. An array shows its length, and each field of its items with its first value. */
    @Test
    void json() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String query : QUERIES) {
            Map<String, Map<String, String>> objects = new LinkedHashMap<>();
            gather("", Cli.run(query + " --format json").json(), objects);
            lines.add("$ wireplan " + query);
            objects.forEach((path, fields) -> lines.add("  " + path + " " + fields));
        }
        Golden.hold("json.txt", lines);
    }

    private static void gather(String path, JsonNode node, Map<String, Map<String, String>> objects) {
        if (node.isArray()) {
            node.forEach(item -> gather(path + "[]", item, objects));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            objects.computeIfAbsent(path.isEmpty() ? "." : path, key -> new LinkedHashMap<>())
                    .putIfAbsent(field.getKey(), brief(field.getValue()));
            gather(path + "." + field.getKey(), field.getValue(), objects);
        }
    }

    private static String brief(JsonNode value) {
        if (value.isContainerNode()) {
            return value.isArray() ? "[" + value.size() + "]" : "{}";
        }
        if (value.isFloatingPointNumber()) {
            return Math.abs(value.doubleValue()) < 1e-9
                    ? "0"
                    : value.decimalValue()
                            .round(new MathContext(4))
                            .stripTrailingZeros()
                            .toPlainString();
        }
        String text = value.toString();
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    }
}
