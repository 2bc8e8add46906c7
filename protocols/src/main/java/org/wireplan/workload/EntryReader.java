package org.wireplan.workload;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;
import org.wireplan.words.Words;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.YamlNode;

/** Reads one of a phase's operations. Its keys are the command line's flags. */
final class EntryReader {
    static final List<String> KEYS = List.of(
            "name",
            "op",
            "size",
            "count",
            "from",
            "to",
            "both_ways",
            "datatype",
            "atomic_op",
            "origin_layout",
            "target_layout",
            "origin_memory",
            "target_memory",
            "result_memory",
            "origin_buffer",
            "target_buffer",
            "batch",
            "root",
            "window",
            "ordering",
            "target_busy",
            "progress");

    private static final Pattern LIST = Pattern.compile("(?i)list:(.+)");

    private EntryReader() {}

    /** Empty if a value is wrong, which {@code fields} has then reported. */
    static List<Entry> read(Fields fields, int ranks, String workloadFile, Defaults defaults) {
        OperationKind kind = fields.required("op", OperationKind::parse);
        Operation shape = guarantees(
                fields, defaults.applyTo(shape(fields, kind == null ? OperationKind.PUT : kind, workloadFile)));
        Long size = fields.optional("size", Sizes::parse);
        long count = fields.or("count", text -> Numbers.whole(text, 1, (long) Numbers.MOST), 1L);
        String name = fields.optional("name", WorkloadReader::oneLine);
        int[] from = fields.node("from", node -> Routes.ranks(joined(node), ranks));
        int[] origins = from == null ? new int[] {0} : from;
        List<Route> to = fields.node("to", node -> Routes.between(origins, joined(node), ranks));
        int root = fields.or("root", text -> (int) Numbers.whole(text, 0, ranks - 1L), 0);
        boolean bothWays = fields.or("both_ways", Words::flag, false);
        if (!fields.isSound()) {
            return List.of();
        }
        if (shape.kind().isAmongAll() && (from != null || to != null || bothWays)) {
            throw new InputException((kind == OperationKind.BARRIER ? "a barrier" : "a collective")
                    + " is among all the ranks, so it takes no from, to or both_ways.");
        }
        if (!shape.kind().reduces() && fields.has("ordering")) {
            throw new InputException("ordering is for atomics and accumulates, not for " + kind + ".");
        }
        Operation sized = shape.withSize(size == null ? fixedSize(shape) : size).withRoot(root);
        Operation op = (sized.kind().isCollective()
                        ? sized.withRanks(ranks, 1)
                        : sized.withGoal(count > 1 ? Goal.THROUGHPUT : Goal.LATENCY))
                .checked();
        List<Route> routes = to == null ? Routes.between(origins, "+1", ranks) : to;
        return List.of(
                new Entry(name == null ? name(op) : name, op, count, bothWays ? Routes.bothWays(routes) : routes));
    }

    static String name(Operation op) {
        boolean sized = !op.kind().isSingleElement() && op.kind() != OperationKind.BARRIER;
        return (op.batch() > 1 ? op.batch() + " x " : "")
                + op.kind()
                + (sized ? " " + Sizes.format(op.sizeBytes()) : "");
    }

    /** A list of values, or one, as text with commas. */
    static String joined(YamlNode node) {
        return node.asList().stream().map(item -> item.text("one value")).collect(Collectors.joining(","));
    }

    private static Operation shape(Fields fields, OperationKind kind, String workloadFile) {
        Operation plain = Operation.of(kind, 0);
        Datatype datatype =
                fields.or("datatype", Datatype::parse, plain.elements().datatype());
        Operation op = plain.withDatatype(datatype)
                .withAtomicOp(
                        fields.or("atomic_op", AtomicOp::parse, plain.elements().op()))
                .withOrigin(end(fields, "origin", datatype, workloadFile))
                .withTarget(end(fields, "target", datatype, workloadFile));
        op = kind.isCollective() && op.touchesGpu() ? op.withMemory(Memory.GPU, Memory.GPU) : op;
        Memory result = fields.optional("result_memory", Memory::parse);
        return result == null ? op : op.withResultMemory(result);
    }

    private static Operation guarantees(Fields fields, Operation shape) {
        Set<AccessOrder> ordering = fields.node("ordering", node -> AccessOrder.parseList(joined(node)));
        return (ordering == null ? shape : shape.withOrdering(ordering))
                .onWindow(fields.or("window", WorkloadReader::oneLine, ""))
                .withTargetState(Defaults.read(fields, shape.conditions().target()))
                .withBatch(fields.or("batch", text -> (int) Numbers.whole(text, 1, Operation.MAX_BATCH), 1));
    }

    private static End end(Fields fields, String role, Datatype datatype, String workloadFile) {
        return new End(
                fields.or(role + "_layout", text -> layout(text, datatype, workloadFile), Layout.contiguous()),
                fields.or(role + "_memory", Memory::parse, Memory.HOST),
                fields.or(role + "_buffer", RegistrationState::parse, RegistrationState.REGISTERED));
    }

    /** A list's file is looked for beside the workload's, so that the two can be moved together. */
    private static Layout layout(String text, Datatype datatype, String workloadFile) {
        Matcher list = LIST.matcher(text.strip());
        if (!list.matches()) {
            return Layout.parse(text, datatype.bytes());
        }
        try {
            return Layout.parse("list:" + Path.of(workloadFile).resolveSibling(list.group(1)), datatype.bytes());
        } catch (InvalidPathException e) {
            throw new InputException("\"" + list.group(1) + "\" is not a file name: " + e.getReason() + ".");
        }
    }

    private static long fixedSize(Operation op) {
        return op.fixedSizeBytes()
                .orElseThrow(() -> new InputException("size is missing. Write it as in: size: 64KiB"));
    }
}
