package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import org.wireplan.input.TextFile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/**
 * UCX's own account of the protocol that it uses at each size, as {@code UCX_PROTO_INFO=y} prints it.
 *
 * @param call the table's title, such as {@code tagged message by ucp_tag_send* from host memory}
 * @param peer where the peer is that UCX made it for; remote if the log does not say
 */
public record ProtocolTable(
        String file, int line, String call, OperationKind op, Use use, Memory memory, Peer peer, List<Range> ranges) {

    /** UCX keeps a table for each way of calling. */
    public enum Use {
        /** One operation at a time, as in a latency test. */
        SINGLE,
        /** Many in flight, as in a bandwidth test. */
        STREAM,
        /** A blocking call that wants its buffer back soon, such as {@code MPI_Send}. */
        FAST_COMPLETION
    }

    /**
     * Both ends are inclusive; {@link Long#MAX_VALUE} stands for {@code inf}.
     *
     * @param lanes the transports and devices that carry it, such as {@code tcp/lo}
     */
    public record Range(long fromBytes, long toBytes, String protocol, String lanes) {}

    public ProtocolTable {
        ranges = List.copyOf(ranges);
    }

    /** Every table of a log, in the order printed. {@link Measurements#protocolTables} leaves out the repeats. */
    public static List<ProtocolTable> allIn(TextFile log) {
        return ProtocolTables.read(new Log(log, Measurements.Options.NONE));
    }

    /** The range that holds this size, unless the table was cut short. */
    public Optional<Range> at(long sizeBytes) {
        return ranges.stream()
                .filter(range -> range.fromBytes() <= sizeBytes && sizeBytes <= range.toBytes())
                .findFirst();
    }
}
