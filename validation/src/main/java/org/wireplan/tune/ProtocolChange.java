package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;

/** An inclusive range of sizes, or of block sizes for strided messages, in which settings select another protocol. The last may have no end. */
public record ProtocolChange(long fromBytes, OptionalLong toBytes, String defaultProtocol, String tunedProtocol) {
    static List<ProtocolChange> between(ProtocolRanges defaults, ProtocolRanges tuned) {
        NavigableSet<Long> starts = new TreeSet<>(defaults.starts().keySet());
        starts.addAll(tuned.starts().keySet());
        List<ProtocolChange> changes = new ArrayList<>();
        for (long from : starts) {
            Long next = starts.higher(from);
            if (!defaults.at(from).equals(tuned.at(from))) {
                changes.add(new ProtocolChange(
                        from,
                        next == null ? OptionalLong.empty() : OptionalLong.of(next - 1),
                        defaults.at(from),
                        tuned.at(from)));
            }
        }
        return changes;
    }
}
