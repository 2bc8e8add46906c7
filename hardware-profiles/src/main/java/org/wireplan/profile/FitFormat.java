package org.wireplan.profile;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.units.Counts;
import org.wireplan.units.Sizes;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/** The {@code fit} section in YAML. */
final class FitFormat {
    static final List<String> KEYS =
            List.of("median_error", "worst_error", "doubts", "library", "settings", "covered", "collectives");
    static final List<String> TIMED_KEYS =
            List.of("op", "library", "algorithm", "segment", "ranks", "ranks_per_node", "memory", "size", "ratio");
    static final List<String> COVERED_KEYS = List.of("op", "goal", "memory", "peer", "protocol", "from", "to", "error");

    private FitFormat() {}

    static FitRecord read(YamlNode node, Problems problems) {
        Fields fields = new Fields("fit", node, KEYS, problems);
        List<String> doubts = fields.node(
                "doubts",
                list -> list.asList().stream().map(item -> item.text("text")).toList());
        SortedMap<String, String> settings = new TreeMap<>();
        List<String[]> variables = fields.node(
                "settings",
                list -> list.asList().stream().map(FitFormat::variable).toList());
        Objects.requireNonNullElse(variables, List.<String[]>of()).forEach(pair -> settings.put(pair[0], pair[1]));
        List<FitRecord.Covered> covered = new ArrayList<>();
        Objects.requireNonNullElse(fields.node("covered", YamlNode::asList), List.<YamlNode>of())
                .forEach(item -> covered(item, problems).ifPresent(covered::add));
        List<FitRecord.Timed> timed = new ArrayList<>();
        Objects.requireNonNullElse(fields.node("collectives", YamlNode::asList), List.<YamlNode>of())
                .forEach(item -> timed(item, problems).ifPresent(timed::add));
        return new FitRecord(
                fields.or("median_error", FitFormat::fraction, 0.0),
                fields.or("worst_error", FitFormat::fraction, 0.0),
                Objects.requireNonNullElse(doubts, List.of()),
                fields.or("library", text -> text, ""),
                settings,
                covered,
                timed);
    }

    private static Optional<FitRecord.Timed> timed(YamlNode item, Problems problems) {
        Fields fields = new Fields("fit.collectives", item, TIMED_KEYS, problems);
        OperationKind op = fields.required("op", OperationKind::parse);
        String library = fields.required("library", FitFormat::word);
        String algorithm = fields.required("algorithm", FitFormat::word);
        long segment = fields.or("segment", Sizes::parse, 0L);
        Integer ranks = fields.required("ranks", FitFormat::count);
        int perNode = fields.or("ranks_per_node", FitFormat::count, 1);
        Memory memory = fields.or("memory", Memory::parse, Memory.HOST);
        Long size = fields.required("size", Sizes::parse);
        Double ratio = fields.required("ratio", text -> {
            if (fraction(text) == 0) {
                throw new InputException("a ratio must be above 0.");
            }
            return fraction(text);
        });
        return op == null || library == null || algorithm == null || ranks == null || size == null || ratio == null
                ? Optional.empty()
                : Optional.of(
                        new FitRecord.Timed(op, library, algorithm, segment, ranks, perNode, memory, size, ratio));
    }

    private static String word(String text) {
        if (!text.matches("[\\w-]{1,80}")) {
            throw new InputException("\"" + text + "\" is not a name.");
        }
        return text;
    }

    private static int count(String text) {
        long count = Counts.parse(text).orElse(0);
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw new InputException("\"" + text + "\" is not a whole number from 1 up.");
        }
        return (int) count;
    }

    private static Optional<FitRecord.Covered> covered(YamlNode item, Problems problems) {
        Fields fields = new Fields("fit.covered", item, COVERED_KEYS, problems);
        OperationKind op = fields.required("op", OperationKind::parse);
        Long from = fields.required("from", Sizes::parse);
        Long to = fields.required("to", Sizes::parse);
        Goal goal = fields.or("goal", Goal::parse, Goal.LATENCY);
        Memory memory = fields.or("memory", Memory::parse, Memory.HOST);
        Peer peer = fields.or("peer", Peer::parse, Peer.REMOTE);
        String protocol = fields.or("protocol", text -> text, "");
        double error = fields.or("error", FitFormat::fraction, 0.0);
        return op == null || from == null || to == null
                ? Optional.empty()
                : Optional.of(new FitRecord.Covered(op, goal, memory, peer, protocol, from, to, error));
    }

    /** Variables stand as text, since their letter case counts and a key's does not. */
    private static String[] variable(YamlNode item) {
        String text = item.text("NAME=VALUE");
        if (text.indexOf('=') < 1) {
            throw new InputException("\"" + text + "\" is not of the form NAME=VALUE.");
        }
        return text.split("=", 2);
    }

    private static double fraction(String text) {
        if (!text.matches("\\d{1,30}(\\.\\d{1,30})?")) {
            throw new InputException("\"" + text + "\" is not a fraction. Write 0.05 for 5%.");
        }
        return Double.parseDouble(text);
    }

    static List<String> write(FitRecord fit) {
        List<String> lines = new ArrayList<>(List.of(
                "fit:", "  median_error: " + text(fit.medianError()), "  worst_error: " + text(fit.worstError())));
        list(
                "doubts",
                fit.doubts().stream()
                        .map(doubt -> "- " + YamlText.scalar(doubt))
                        .toList(),
                lines);
        if (!fit.library().isEmpty()) {
            lines.add("  library: " + YamlText.scalar(fit.library()));
        }
        list(
                "settings",
                fit.settings().entrySet().stream()
                        .map(entry -> "- " + YamlText.scalar(entry.getKey() + "=" + entry.getValue()))
                        .toList(),
                lines);
        list("covered", fit.covered().stream().map(FitFormat::text).toList(), lines);
        list("collectives", fit.collectives().stream().map(FitFormat::text).toList(), lines);
        return lines;
    }

    private static String text(FitRecord.Timed timed) {
        return "- {op: " + timed.op() + ", library: " + timed.library() + ", algorithm: " + timed.algorithm()
                + (timed.segmentBytes() == 0 ? "" : ", segment: " + timed.segmentBytes()) + ", ranks: " + timed.ranks()
                + (timed.ranksPerNode() == 1 ? "" : ", ranks_per_node: " + timed.ranksPerNode())
                + (timed.memory() == Memory.HOST ? "" : ", memory: " + timed.memory()) + ", size: " + timed.sizeBytes()
                + ", ratio: " + text(timed.ratio()) + "}";
    }

    private static void list(String name, List<String> items, List<String> lines) {
        if (!items.isEmpty()) {
            lines.add("  " + name + ":");
            items.forEach(item -> lines.addAll(YamlText.folded("    " + item, "      ")));
        }
    }

    private static String text(FitRecord.Covered range) {
        return "- {op: " + range.op() + ", goal: " + range.goal()
                + (range.memory() == Memory.HOST ? "" : ", memory: " + range.memory())
                + (range.peer() == Peer.REMOTE ? "" : ", peer: " + range.peer())
                + (range.protocol().isEmpty()
                        ? ""
                        : ", protocol: "
                                + (range.protocol().matches("[\\w/-]+")
                                        ? range.protocol()
                                        : "'" + range.protocol().replace("'", "''") + "'"))
                + ", from: " + range.fromBytes() + ", to: " + range.toBytes() + ", error: " + text(range.error()) + "}";
    }

    private static String text(double fraction) {
        return BigDecimal.valueOf(fraction).stripTrailingZeros().toPlainString();
    }
}
