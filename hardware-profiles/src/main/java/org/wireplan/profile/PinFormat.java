package org.wireplan.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.units.Sizes;
import org.wireplan.words.Nearest;
import org.wireplan.words.Words;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/** The entries of {@code thresholds} in YAML. */
final class PinFormat {
    static final List<String> FAMILIES = List.of("inject", "zcopy", "iov", "pack", "emulation", "am", "local");
    private static final List<String> KEYS = List.of("op", "from", "to", "use", "layout", "memory", "peer", "goal");

    private PinFormat() {}

    static List<SiteThreshold> read(YamlNode list, Problems problems) {
        List<SiteThreshold> pins = new ArrayList<>();
        for (YamlNode item : list.asList()) {
            Fields fields = new Fields("thresholds", item, KEYS, problems);
            OperationKind op = fields.required("op", OperationKind::parse);
            String use = fields.required("use", PinFormat::use);
            long from = fields.or("from", Sizes::parse, 0L);
            long to = fields.or("to", Values::size, Long.MAX_VALUE);
            SiteThreshold.Shape layout = fields.optional("layout", PinFormat::shape);
            Memory memory = fields.optional("memory", Memory::parse);
            Peer peer = fields.optional("peer", Peer::parse);
            Goal goal = fields.optional("goal", Goal::parse);
            if (from > to) {
                problems.add(
                        item.line(),
                        "thresholds: from (" + Sizes.format(from) + ") is over to (" + Sizes.format(to) + ").");
            } else if (op != null && use != null) {
                pins.add(new SiteThreshold(op, from, to, use, layout, memory, peer, goal));
            }
        }
        return pins;
    }

    static String write(SiteThreshold pin) {
        return "{op: " + pin.op()
                + (pin.fromBytes() == 0 ? "" : ", from: " + Sizes.format(pin.fromBytes()))
                + (pin.toBytes() == Long.MAX_VALUE ? "" : ", to: " + Sizes.format(pin.toBytes()))
                + ", use: " + pin.use()
                + (pin.layout() == null ? "" : ", layout: " + Words.of(pin.layout()))
                + (pin.memory() == null ? "" : ", memory: " + pin.memory())
                + (pin.peer() == null ? "" : ", peer: " + pin.peer())
                + (pin.goal() == null ? "" : ", goal: " + pin.goal())
                + "}";
    }

    static String use(String text) {
        String use = Values.word(text);
        String family = use.contains("/") ? use.substring(0, use.indexOf('/')) : use;
        if (!FAMILIES.contains(family)) {
            throw new InputException("\"" + family + "\" is not a family of protocols." + Nearest.hint(family, FAMILIES)
                    + " Expected one of: " + String.join(", ", FAMILIES) + ".");
        }
        if (!use.matches("[a-z]+(/[a-z0-9+_./-]+)?")) {
            throw new InputException("\"" + text + "\" is not a family or a protocol, such as zcopy or zcopy/write.");
        }
        return use;
    }

    private static SiteThreshold.Shape shape(String text) {
        return Words.parse(text, "a layout", SiteThreshold.Shape.class, Map.of());
    }
}
