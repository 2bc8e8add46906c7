package org.wireplan.executor.load;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.wireplan.executor.interpreter.Connections;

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

    private final Map<Long, Row> rows = new HashMap<>();

    void add(int from, int to, long bytes) {
        Row row = rows.computeIfAbsent(Connections.pair(from, to), first -> new Row(from, to));
        row.messages++;
        row.payloadBytes += bytes;
    }

    /** By sender, and then by receiver. */
    public Stream<Row> rows() {
        return rows.values().stream()
                .sorted(Comparator.<Row>comparingInt(row -> row.from).thenComparingInt(row -> row.to));
    }
}
