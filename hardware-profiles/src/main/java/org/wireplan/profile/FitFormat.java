package org.wireplan.profile;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.units.Sizes;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/** The {@code fit} section in YAML. */
final class FitFormat {
    static final List<String> KEYS = List.of("median_error", "worst_error", "doubts", "library", "settings", "covered");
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
        return new FitRecord(
                fields.or("median_error", FitFormat::fraction, 0.0),
                fields.or("worst_error", FitFormat::fraction, 0.0),
                Objects.requireNonNullElse(doubts, List.of()),
                fields.or("library", text -> text, ""),
                settings,
                covered);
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
        return lines;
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
