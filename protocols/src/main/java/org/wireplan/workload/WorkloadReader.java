package org.wireplan.workload;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Times;
import org.wireplan.words.Words;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;
import org.wireplan.yaml.YamlParser;

/** Reads a workload from YAML. */
final class WorkloadReader {
    static final List<String> KEYS = List.of("format", "name", "description", "ranks", "ranks_per_node", "phases");
    static final List<String> PHASE_KEYS =
            List.of("name", "repeat", "halo", "operations", "compute", "overlap", "target_busy", "progress");
    static final List<String> HALO_KEYS =
            List.of("grid", "decomposition", "ghost", "periodic", "op", "datatype", "memory");

    private static final int DEFAULT_RANKS = 2;

    /** A phase whose operations wait until the number of ranks is known, which a later halo may give. */
    private record Draft(int line, String path, Fields fields, List<Entry> faces) {}

    private final TextFile file;
    private final Defaults defaults;
    private final IntFunction<String> place;
    private final Problems problems;
    private int haloRanks;
    private long pairs;

    WorkloadReader(TextFile file, Defaults defaults) {
        this.file = file;
        this.defaults = defaults;
        this.place = line -> file.name() + ":" + line;
        this.problems = new Problems(place);
    }

    Workload read() {
        YamlNode root = YamlParser.parse(file.text(), place);
        if (!(root instanceof YamlNode.Mapping)) {
            throw new InputException("expected a workload, with the keys format and phases.").at(place.apply(1));
        }
        Fields fields = new Fields("", root, KEYS, problems);
        fields.optional("format", WorkloadReader::format);
        String name = fields.or("name", WorkloadReader::oneLine, Workloads.stem(file));
        String description = fields.or("description", WorkloadReader::oneLine, "");
        int perNode = fields.or("ranks_per_node", text -> (int) Numbers.whole(text, 1, Routes.MOST_RANKS), 1);
        List<YamlNode> items = items(fields, "phases");
        if (items.isEmpty() && fields.isSound()) {
            problems.add(root.line(), "phases is missing. A workload needs at least one.");
        }
        List<Draft> drafts = new ArrayList<>();
        items.forEach(item -> drafts.add(draft("phases[" + (drafts.size() + 1) + "]", item)));
        if (!fields.has("ranks") && haloRanks == 0 && drafts.stream().anyMatch(WorkloadReader::hasHalo)) {
            // A halo that is wrong gives no number of ranks, and every rank named would be blamed for it.
            throw new InputException(problems.messages());
        }
        int ranks = fields.or("ranks", this::ranks, haloRanks > 0 ? haloRanks : DEFAULT_RANKS);
        List<Phase> phases = new ArrayList<>();
        for (Draft draft : drafts) {
            problems.attempt(draft.line(), draft.path(), () -> addPhase(draft, ranks, phases));
        }
        if (problems.count() == 0
                && phases.stream().allMatch(phase -> phase.entries().isEmpty())) {
            problems.add(root.line(), "every phase only computes. A workload needs at least one operation.");
        }
        if (problems.count() > 0) {
            throw new InputException(problems.messages());
        }
        return new Workload(name, description, ranks, perNode, phases, List.of());
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    }

    private static boolean hasHalo(Draft draft) {
        return draft.fields().has("halo");
    }

    private static long format(String text) {
        if (Numbers.whole(text, 1, Integer.MAX_VALUE) > 1) {
            throw new InputException("this file has format " + text + ", and this Wireplan reads only format 1.");
        }
        return 1;
    }

    private int ranks(String text) {
        int ranks = (int) Numbers.whole(text, 1, Routes.MOST_RANKS);
        if (ranks < haloRanks) {
            throw new InputException("there are " + ranks + ", but a halo's decomposition needs " + haloRanks + ".");
        }
        return ranks;
    }

    private Draft draft(String path, YamlNode item) {
        Fields fields = new Fields(path, item, PHASE_KEYS, problems);
        List<Entry> faces = fields.node("halo", node -> faces(new Fields(path + ".halo", node, HALO_KEYS, problems)));
        return new Draft(item.line(), path, fields, faces == null ? List.of() : faces);
    }

    private List<Entry> faces(Fields fields) {
        List<Long> grid = dimensions(fields, "grid");
        List<Long> decomposition = dimensions(fields, "decomposition");
        long ghost = fields.or("ghost", text -> Numbers.whole(text, 1, Integer.MAX_VALUE), 1L);
        boolean periodic = fields.or("periodic", Words::flag, true);
        Memory memory = fields.or("memory", Memory::parse, Memory.HOST);
        Operation shape = Operation.of(fields.or("op", OperationKind::parse, OperationKind.SEND), 0)
                .withDatatype(fields.or("datatype", Datatype::parse, Datatype.DOUBLE))
                .withMemory(memory, memory);
        if (!fields.isSound()) {
            return List.of();
        }
        if (grid == null || decomposition == null) {
            throw new InputException("it needs a grid and a decomposition, such as 256x256x256 and 2x2x2.");
        }
        Halo halo = new Halo(grid, decomposition, ghost, periodic);
        haloRanks = Math.max(haloRanks, halo.ranks());
        return counted(halo.faces(shape));
    }

    private void addPhase(Draft draft, int ranks, List<Phase> phases) {
        Fields fields = draft.fields();
        String name = fields.or("name", WorkloadReader::oneLine, "phase " + (phases.size() + 1));
        double repeat = fields.or("repeat", Numbers::amount, 1.0);
        Defaults inPhase = defaults.under(fields);
        List<Entry> entries = new ArrayList<>();
        draft.faces()
                .forEach(face ->
                        entries.add(new Entry(face.name(), inPhase.applyTo(face.op()), face.count(), face.routes())));
        List<YamlNode> items = items(fields, "operations");
        for (int i = 0; i < items.size() && pairs <= Routes.MOST; i++) {
            YamlNode item = items.get(i);
            String path = draft.path() + ".operations[" + (i + 1) + "]";
            Fields keys = new Fields(path, item, EntryReader.KEYS, problems);
            problems.attempt(
                    item.line(),
                    path,
                    () -> entries.addAll(counted(EntryReader.read(keys, ranks, file.name(), inPhase))));
        }
        double computeNanos = fields.or("compute", Times::parse, 0.0);
        boolean overlaps = fields.or("overlap", Words::flag, false);
        if (overlaps && !fields.has("compute")) {
            throw new InputException("overlap needs compute, the time that runs beside the communication.");
        }
        Compute.Overlap overlap = !overlaps
                ? Compute.Overlap.NONE
                : inPhase.target().progressThread() || isOnGpus(entries)
                        ? Compute.Overlap.FREE
                        : Compute.Overlap.POLLED;
        if (fields.isSound()) {
            phases.add(new Phase(name, repeat, entries, new Compute(computeNanos, overlap)));
        }
    }

    private List<Entry> counted(List<Entry> entries) {
        pairs += entries.stream().mapToLong(entry -> entry.routes().size()).sum();
        Routes.checkRoom(pairs);
        return entries;
    }

    private static List<YamlNode> items(Fields fields, String name) {
        Function<YamlNode, List<YamlNode>> asList = YamlNode::asList;
        return Objects.requireNonNullElse(fields.node(name, asList), List.of());
    }

    private static @Nullable List<Long> dimensions(Fields fields, String name) {
        return fields.node(
                name,
                node -> Arrays.stream(Numbers.dimensions(EntryReader.joined(node)))
                        .boxed()
                        .toList());
    }

    /** Ranks whose data is in GPU memory compute there. */
    private static boolean isOnGpus(List<Entry> entries) {
        return entries.stream().anyMatch(entry -> entry.op().touchesGpu());
    }
}
