package org.wireplan.executor.load;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The messages of collectives between each pair of ranks. A protocol's own are none of them. */
public final class Ledger {
    /** What one rank has sent another. */
    public static final class Row {
        public final int from;
        public final int to;
        public long messages;
        public long payloadBytes;

        private Row(int from, int to) {
            this.from = from;
            this.to = to;
        }
    }

    private final List<SortedMap<Integer, Row>> bySender = new ArrayList<>();

    void add(int from, int to, long bytes) {
        while (bySender.size() <= from) {
            bySender.add(new TreeMap<>());
        }
        Row row = bySender.get(from).computeIfAbsent(to, first -> new Row(from, to));
        row.messages++;
        row.payloadBytes += bytes;
    }

    /** By sender, and then by receiver. */
    public Stream<Row> rows() {
        return bySender.stream().flatMap(rows -> rows.values().stream());
    }
}
