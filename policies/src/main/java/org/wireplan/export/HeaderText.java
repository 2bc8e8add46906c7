package org.wireplan.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.plan.Table;
import org.wireplan.profile.OperationKind;

/** The C of a header. */
final class HeaderText {
    private static final String TEMPLATE = """
            /*
            %s
             */
            #ifndef WIREPLAN_TABLES_H
            #define WIREPLAN_TABLES_H

            #include <stddef.h>
            #include <stdint.h>

            /* For contiguous data: the last size that takes each protocol, and the last that is sent eagerly. */
            %s

            typedef enum {
            %s
            } wireplan_op;

            typedef enum { WIREPLAN_HOST, WIREPLAN_GPU } wireplan_memory;

            typedef enum {
            %s
            } wireplan_protocol;

            /* The sizes up to and including to. fragment is the most bytes in one piece, or 0 if the
             * payload is not cut by size. window is the most pieces under way, or 0 for no limit. */
            typedef struct {
                uint64_t to;
                wireplan_protocol protocol;
                uint64_t fragment;
                uint32_t window;
            } wireplan_range;

            static inline const char *wireplan_protocol_name(wireplan_protocol protocol)
            {
                static const char *const names[] = {
            %s
                };
                return names[protocol];
            }

            /* The range that holds size bytes, with both buffers in this kind of memory. block is 0 for
             * contiguous data, or else the size of each block at both ends; it takes the table of the
             * largest listed block that is no larger, or else of the smallest. The tables are for a stride
             * of twice the block. The protocol WIREPLAN_NONE means that none can be used. */
            static inline const wireplan_range *wireplan_find(wireplan_op op, uint64_t size, uint64_t block,
                                                              wireplan_memory memory)
            {
                static const wireplan_range none = {UINT64_MAX, WIREPLAN_NONE, 0, 0};
                static const wireplan_range ranges[] = {
            %s
                };
                /* The least block of each table, and its first range. */
                static const struct { wireplan_op op; wireplan_memory memory; uint64_t block; size_t first; } tables[] = {
            %s
                };
                size_t i = sizeof tables / sizeof tables[0];
                if (block >= size) {
                    block = 0;
                }
                while (i-- > 0) {
                    if (tables[i].op == op && tables[i].memory == memory && tables[i].block <= block) {
                        const wireplan_range *range = &ranges[tables[i].first];
                        while (size > range->to) {
                            range++;
                        }
                        return range;
                    }
                }
                return &none;
            }

            static inline wireplan_protocol wireplan_choose(wireplan_op op, uint64_t size, uint64_t block,
                                                            wireplan_memory memory)
            {
                return wireplan_find(op, size, block, memory)->protocol;
            }

            #endif
            """;

    private final SortedSet<String> protocols = new TreeSet<>();
    private final Map<String, Long> thresholds = new LinkedHashMap<>();
    private final List<String> ranges = new ArrayList<>();
    private final List<String> tables = new ArrayList<>();
    private int rangeCount;

    private HeaderText() {}

    static String of(List<String> comments, List<HeaderTable> all) {
        HeaderText header = new HeaderText();
        all.forEach(header::add);
        header.protocols.remove(Table.NONE);
        List<String> names =
                Stream.concat(Stream.of(Table.NONE), header.protocols.stream()).toList();
        return TEMPLATE.formatted(
                comments.stream().map(line -> " * " + Comment.inC(line)).collect(Collectors.joining("\n")),
                header.thresholds.entrySet().stream()
                        .map(each -> "#define " + each.getKey() + " UINT64_C(" + each.getValue() + ")")
                        .collect(Collectors.joining("\n")),
                list(OperationKind.POINT_TO_POINT, "    ", kind -> constant("op_" + kind)),
                list(names, "    ", HeaderText::constant),
                list(names, "        ", name -> '"' + name.replaceAll("[^\\w/-]", "_") + '"'),
                String.join("\n", header.ranges),
                String.join("\n", header.tables));
    }

    private void add(HeaderTable table) {
        OperationKind kind = table.op().kind();
        String prefix = kind + (table.op().touchesGpu() ? "_gpu_" : "_");
        tables.add("        {" + constant("op_" + kind) + ", "
                + constant(table.op().target().memory().toString()) + ", " + table.leastBlock() + ", " + rangeCount
                + "},");
        ranges.add("        /* " + table.title() + " */");
        for (int i = 0; i < table.rows().size(); i++) {
            HeaderTable.Row row = table.rows().get(i);
            Table.Range range = row.range();
            String to = i == table.rows().size() - 1 ? "UINT64_MAX" : "UINT64_C(" + range.toBytes() + ")";
            if (table.block() == 0 && i < table.rows().size() - 1) {
                to = named(prefix + range.protocol(), range.toBytes());
                if (row.isEager()) {
                    thresholds.put(constant(prefix + "eager_max"), range.toBytes());
                }
            }
            ranges.add("        {" + to + ", " + constant(range.protocol()) + ", " + row.fragmentBytes() + ", "
                    + row.window() + "},");
            protocols.add(range.protocol());
        }
        rangeCount += table.rows().size();
    }

    /** A protocol's further ranges are numbered. */
    private String named(String what, long lastBytes) {
        String name = constant(what + "_max");
        for (int number = 2; thresholds.containsKey(name); number++) {
            name = constant(what + "_max_" + number);
        }
        thresholds.put(name, lastBytes);
        return name;
    }

    private static String constant(String name) {
        return "WIREPLAN_" + name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }

    private static <T> String list(List<T> items, String indent, Function<T, String> text) {
        return items.stream().map(item -> indent + text.apply(item)).collect(Collectors.joining(",\n"));
    }
}
