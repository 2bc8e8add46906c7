package org.wireplan.export;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.policy.mpich.Selection;
import org.wireplan.profile.OperationKind;

/**
 * MPICH's selection JSON. A file replaces the whole tree, so it starts from the library's own, and that still takes
 * every call that no rule is for.
 */
public final class SelectionJson {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern EMBEDDED = Pattern.compile("\\{\"collective=[ -~]++");
    private static final Pattern FEWER_RANKS = Pattern.compile("comm_size<(\\d{1,9})");
    private static final long MOST_LIBRARY_BYTES = 1 << 30;
    private static final String INTRA = "comm_type=intra";

    /** MPICH's has 44, and those of its devices far fewer. */
    private static final int LEAST_COLLECTIVES = 40;

    private final ObjectNode base;

    private SelectionJson(ObjectNode base) {
        this.base = base;
    }

    /** From MPICH's {@code generic.json}, or from a {@code libmpi.so}, which holds it as its longest such line of text. */
    public static SelectionJson read(Path file) {
        String text = contents(file);
        Optional<String> tree = text.startsWith("\u007fELF")
                ? EMBEDDED.matcher(text).results().map(MatchResult::group).max(Comparator.comparingInt(String::length))
                : Optional.of(TextFile.read(file).text());
        try {
            JsonNode root = JSON.readTree(tree.orElseThrow(
                    () -> new InputException(file + " holds no selection tree, so it is not MPICH's library.")));
            if (root instanceof ObjectNode whole
                    && whole.size() >= LEAST_COLLECTIVES
                    && OperationKind.COLLECTIVES.stream()
                            .allMatch(kind -> whole.path(key(kind)).path(INTRA).isObject())) {
                return new SelectionJson(whole);
            }
        } catch (JsonProcessingException e) {
            throw new InputException(file + ":" + e.getLocation().getLineNr()
                    + ": it is not JSON. Name MPICH's generic.json, or its libmpi.so.");
        }
        throw new InputException(
                file
                        + " is not the tree of all MPICH's collectives, so MPI_Init would crash on a file made from it. Name maint/tuning/coll/mpir/generic.json of your version, or its libmpi.so.");
    }

    /** The library of the MPICH whose programs are on the {@code PATH}, or else one in {@code LD_LIBRARY_PATH}. */
    public static Optional<Path> installed(Map<String, String> environment) {
        Function<String, Stream<Path>> folders =
                name -> Stream.of(environment.getOrDefault(name, "").split(File.pathSeparator))
                        .filter(folder -> !folder.isEmpty())
                        .map(Path::of);
        Stream<Path> beside = folders.apply("PATH")
                .filter(bin -> Files.exists(bin.resolve("mpichversion")))
                .flatMap(bin -> Stream.of(
                                "lib",
                                "lib64",
                                "lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu")
                        .map(bin::resolveSibling));
        return Stream.concat(beside, folders.apply("LD_LIBRARY_PATH"))
                .flatMap(folder ->
                        Stream.of("libmpich.so.12", "libmpi.so.12", "libmpi.so").map(folder::resolve))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The variables without which MPICH would not follow a file at this path. */
    static Map<String, String> variables(String path) {
        return new TreeMap<>(Map.of(Selection.FILE, path, Selection.DEVICE, "none"));
    }

    /** The rules must be in order of collective, ranks and size. */
    String with(List<SizeRule> rules) {
        ObjectNode tree = base.deepCopy();
        rules.stream()
                .collect(Collectors.groupingBy(
                        SizeRule::kind, Collectors.groupingBy(SizeRule::ranks, TreeMap::new, Collectors.toList())))
                .forEach((kind, byRanks) -> {
                    JsonNode standard = base.path(key(kind)).path(INTRA);
                    ObjectNode tests = JSON.createObjectNode();
                    byRanks.forEach((ranks, some) -> {
                        tests.putIfAbsent("comm_size<=" + (ranks - 1), standard);
                        tests.set("comm_size<=" + ranks, bySize(some, underAMessageTest(standard)));
                    });
                    ((ObjectNode) tree.get(key(kind))).set(INTRA, tests.set("comm_size=any", standard));
                });
        return tree.toPrettyString() + "\n";
    }

    private static String contents(Path file) {
        try {
            if (Files.size(file) > MOST_LIBRARY_BYTES) {
                throw new InputException(file + " is over the limit of 1 GiB.");
            }
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new InputException(file + (Files.exists(file) ? " cannot be read." : ": there is no such file."));
        }
    }

    private static String key(OperationKind kind) {
        return "collective=" + kind.toString().replace('-', '_');
    }

    /** MPICH's sizes are ints, so larger calls keep its choice. */
    private static ObjectNode bySize(List<SizeRule> rules, JsonNode standard) {
        OperationKind kind = rules.get(0).kind();
        String test = kind == OperationKind.ALLGATHER || kind == OperationKind.REDUCE_SCATTER
                ? "total_msg_size"
                : "avg_msg_size";
        long blocks = kind == OperationKind.ALLGATHER ? rules.get(0).ranks() : 1;
        ObjectNode tests = JSON.createObjectNode();
        for (SizeRule rule : rules) {
            if (rule.fromBytes() * blocks < Integer.MAX_VALUE) {
                tests.putIfAbsent(test + "<=" + (rule.fromBytes() * blocks - 1), standard);
                tests.set(
                        test + "<=" + Math.min(Integer.MAX_VALUE, (rule.toBytes() + 1) * blocks - 1),
                        guarded(rule, standard));
            }
        }
        return tests.set(test + "=any", standard);
    }

    /** MPICH checks none of a leaf's needs. */
    private static JsonNode guarded(SizeRule rule, JsonNode standard) {
        String collective = rule.kind().toString().replace('-', '_');
        String algorithm = rule.swap().variant().algorithm().name();
        ObjectNode node = JSON.createObjectNode();
        node.putObject("algorithm=MPIR_" + collective.substring(0, 1).toUpperCase(Locale.ROOT) + collective.substring(1)
                + "_intra_" + algorithm);
        if (algorithm.startsWith("reduce_scatter_")) {
            node = either("count<pow2", standard, "count=any", node);
        }
        if (rule.kind().sums()) {
            // Built-in operations all commute, but MPICH has no test for them in a reduce-scatter.
            String test = rule.kind() == OperationKind.REDUCE_SCATTER ? "is_commutative" : "is_op_built_in";
            node = either(test + "=yes", node, test + "=no", standard);
        }
        return rule.kind() == OperationKind.ALLTOALL
                ? either("is_sendbuf_inplace=no", node, "is_sendbuf_inplace=yes", standard)
                : node;
    }

    private static ObjectNode either(String test, JsonNode then, String otherTest, JsonNode otherwise) {
        return JSON.createObjectNode().<ObjectNode>set(test, then).set(otherTest, otherwise);
    }

    /** There MPICH takes {@code comm_size<N} as {@code <=N}, so the tests that move under one are written out. */
    private static JsonNode underAMessageTest(JsonNode tests) {
        ObjectNode moved = JSON.createObjectNode();
        tests.properties().forEach(test -> {
            Matcher fewer = FEWER_RANKS.matcher(test.getKey());
            moved.set(
                    fewer.matches() ? "comm_size<=" + (Integer.parseInt(fewer.group(1)) - 1) : test.getKey(),
                    test.getKey().matches("(comm|node)_.*") ? underAMessageTest(test.getValue()) : test.getValue());
        });
        return moved;
    }
}
