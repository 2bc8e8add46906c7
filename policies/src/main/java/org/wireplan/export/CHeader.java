package org.wireplan.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.plan.AtomicDomains;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** A planner's range tables as a C header, with a lookup by operation, size, block size and kind of memory. */
public final class CHeader {
    /** Every kind of operation between two ranks. */
    public static final List<OperationKind> KINDS = OperationKind.POINT_TO_POINT.stream()
            .filter(kind -> kind != OperationKind.BARRIER)
            .toList();

    private static final List<Long> HOST_BLOCKS = List.of(8L, 32L, 128L, 512L, 2048L, 8192L, 32768L, 131072L);

    /** Fewer, since a table of staged pipelines takes seconds to make. */
    private static final List<Long> GPU_BLOCKS = List.of(8L, 512L, 32768L);

    private static final String TEMPLATE = """
            /* Protocol tables for the profile %s, by wireplan export.
             * Goal: %s. Predicted, not measured. */
            %s#ifndef WIREPLAN_TABLES_H
            #define WIREPLAN_TABLES_H

            #include <stddef.h>
            #include <stdint.h>

            typedef enum {
            %s
            } wireplan_op;

            typedef enum { WIREPLAN_HOST, WIREPLAN_GPU } wireplan_memory;

            typedef enum {
            %s
            } wireplan_protocol;

            static inline const char *wireplan_protocol_name(wireplan_protocol protocol)
            {
                static const char *const names[] = {
            %s
                };
                return names[protocol];
            }

            /* The protocol for size bytes, with both buffers in this kind of memory. block is 0 for
             * contiguous data, or else the size of each block at both ends; it takes the table of the
             * largest listed block that is no larger, or else of the smallest. The tables are for a stride
             * of twice the block. WIREPLAN_NONE means that no protocol can be used. */
            static inline wireplan_protocol wireplan_choose(wireplan_op op, uint64_t size, uint64_t block,
                                                            wireplan_memory memory)
            {
                /* The last size of each range, and its protocol. */
                static const struct {
                    uint64_t to;
                    wireplan_protocol protocol;
                } ranges[] = {
            %s
                };
                /* The least block of each table, and its first range. */
                static const struct {
                    wireplan_op op;
                    wireplan_memory memory;
                    uint64_t block;
                    size_t first;
                } tables[] = {
            %s
                };
                size_t i = sizeof tables / sizeof tables[0];
                if (block >= size) {
                    block = 0;
                }
                while (i-- > 0) {
                    if (tables[i].op == op && tables[i].memory == memory && tables[i].block <= block) {
                        size_t range = tables[i].first;
                        while (size > ranges[range].to) {
                            range++;
                        }
                        return ranges[range].protocol;
                    }
                }
                return WIREPLAN_NONE;
            }

            #endif
            """;

    /** One table: {@code block} is 0 for contiguous data, and it serves blocks from {@code leastBlock} up. */
    private record Case(Operation op, long block, long leastBlock) {}

    private final SortedSet<String> protocols = new TreeSet<>();
    private final List<String> ranges = new ArrayList<>();
    private final List<String> tables = new ArrayList<>();
    private int rangeCount;

    private CHeader() {}

    /** The block sizes that have a table of their own. */
    static List<Long> blocks(Memory memory) {
        return memory == Memory.HOST ? HOST_BLOCKS : GPU_BLOCKS;
    }

    /**
     * The header's text.
     *
     * @param shapes one contiguous operation in host memory for each kind that gets tables; their sizes do not matter
     * @param tolerance as for {@link Tables#overSize}
     */
    public static String of(Planner planner, List<Operation> shapes, double tolerance) {
        if (shapes.isEmpty() || shapes.stream().map(Operation::kind).distinct().count() < shapes.size()) {
            throw new InputException("A header needs at least one operation, and has room for one of each kind.");
        }
        List<Case> cases = new ArrayList<>();
        Optional<AtomicDomain> domain = AtomicDomains.choose(planner, shapes);
        for (Operation asked : shapes) {
            Operation shape = domain.map(asked::withAtomicDomain).orElse(asked);
            if (shape.batch() > 1) {
                throw new InputException("The header chooses for one operation at a time, so it takes no batch.");
            }
            if (shape.touchesGpu() || !shape.equals(withLayout(shape, Layout.contiguous()))) {
                throw new InputException("The header has its own tables for layouts and GPU memory, so name neither.");
            }
            cases.addAll(cases(shape));
            if (planner.machine().gpu() != null) {
                cases.addAll(cases(shape.withMemory(Memory.GPU, Memory.GPU)));
            }
        }
        List<Table> made = cases.parallelStream()
                .map(each -> Tables.overSize(planner, each.op, tolerance))
                .toList();
        CHeader header = new CHeader();
        List<Operation> starts = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            header.add(cases.get(i), made.get(i).ranges());
            starts.addAll(made.get(i).firstOfEachRange(cases.get(i).op));
        }
        List<String> remarks = new ArrayList<>();
        for (int i = 0; i < cases.size() && planner.policy().isPresent(); i++) {
            remarks.addAll(refusals(planner, cases.get(i), made.get(i)));
        }
        String atomics = domain.map(
                        one -> "One atomicity domain: " + one.actor() + " applies every atomic below, at all sizes.")
                .orElseGet(() -> AtomicDomains.areMixed(planner, starts) ? AtomicDomains.MIXED : "");
        remarks.add(atomics);
        return header.text(
                planner,
                shapes.get(0),
                remarks.stream()
                        .filter(remark -> !remark.isEmpty())
                        .map(remark -> "/* " + remark + " */\n")
                        .collect(Collectors.joining()));
    }

    /** Why a library has no protocol for some sizes of contiguous host memory. */
    private static List<String> refusals(Planner planner, Case each, Table table) {
        return each.block > 0 || each.op.touchesGpu()
                ? List.of()
                : table.firstOfEachRange(each.op).stream()
                        .map(planner::plan)
                        .filter(plan -> plan.best().isEmpty())
                        .map(plan -> "Warning: no " + each.op.kind() + " from "
                                + plan.operation().sizeBytes() + " B: "
                                + Comment.safe(plan.rule().orElse("")) + ".")
                        .toList();
    }

    private String text(Planner planner, Operation shape, String remarks) {
        protocols.remove(Table.NONE);
        List<String> names =
                Stream.concat(Stream.of(Table.NONE), protocols.stream()).toList();
        return TEMPLATE.formatted(
                Comment.safe(planner.machine().name()),
                shape.goal()
                        + planner.policy()
                                .map(policy -> ", as " + Comment.safe(policy.name()) + " chooses")
                                .orElse("")
                        + (shape.conditions().target().progress() == ProgressMode.NONE
                                ? ", without the target's CPU"
                                : ""),
                remarks,
                list(OperationKind.POINT_TO_POINT, "    ", kind -> constant("op_" + kind)),
                list(names, "    ", CHeader::constant),
                list(names, "        ", name -> '"' + name.replaceAll("[^\\w/-]", "_") + '"'),
                String.join("\n", ranges),
                String.join("\n", tables));
    }

    private static List<Case> cases(Operation shape) {
        List<Case> cases = new ArrayList<>(List.of(new Case(shape, 0, 0)));
        if (shape.fixedSizeBytes().isEmpty()) {
            for (long block : blocks(shape.target().memory())) {
                cases.add(new Case(
                        withLayout(shape, Layout.strided(block, 2 * block)), block, cases.size() == 1 ? 1 : block));
            }
        }
        return cases;
    }

    private void add(Case each, List<Table.Range> all) {
        String kind = each.op.kind().toString();
        String memory = each.op.target().memory().toString();
        tables.add("        {" + constant("op_" + kind) + ", " + constant(memory) + ", " + each.leastBlock + ", "
                + rangeCount + "},");
        ranges.add("        /* " + kind + ", " + memory + ", "
                + (each.block == 0 ? "contiguous" : "blocks of " + each.block) + " */");
        for (int i = 0; i < all.size(); i++) {
            String to = i == all.size() - 1
                    ? "UINT64_MAX"
                    : "UINT64_C(" + all.get(i).toBytes() + ")";
            ranges.add("        {" + to + ", " + constant(all.get(i).protocol()) + "},");
            protocols.add(all.get(i).protocol());
        }
        rangeCount += all.size();
    }

    private static Operation withLayout(Operation op, Layout layout) {
        Operation atTarget = op.withTargetLayout(layout);
        return op.kind() == OperationKind.MEMSET ? atTarget : atTarget.withOriginLayout(layout);
    }

    private static String constant(String name) {
        return "WIREPLAN_" + name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }

    private static <T> String list(List<T> items, String indent, Function<T, String> text) {
        return items.stream().map(item -> indent + text.apply(item)).collect(Collectors.joining(",\n"));
    }
}
