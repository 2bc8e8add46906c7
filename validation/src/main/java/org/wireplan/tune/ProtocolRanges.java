package org.wireplan.tune;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Which protocol a library uses from each size up. It has at least one row. */
record ProtocolRanges(NavigableMap<Long, String> starts) {
    ProtocolRanges {
        NavigableMap<Long, String> merged = new TreeMap<>();
        starts.forEach((from, protocol) -> {
            if (merged.isEmpty()) {
                merged.put(0L, protocol);
            } else if (!merged.lastEntry().getValue().equals(protocol)) {
                merged.put(from, protocol);
            }
        });
        starts = Collections.unmodifiableNavigableMap(merged);
    }

    static ProtocolRanges of(Map<Long, String> starts) {
        return new ProtocolRanges(new TreeMap<>(starts));
    }

    String at(long size) {
        return starts.floorEntry(size).getValue();
    }

    String at(Shape shape) {
        return at(shape.blockBytes());
    }

    /** This table below {@code threshold}, and the other from there up. */
    ProtocolRanges until(long threshold, ProtocolRanges above) {
        NavigableMap<Long, String> joined = new TreeMap<>(starts.headMap(threshold));
        joined.put(threshold, above.at(threshold));
        joined.putAll(above.starts.tailMap(threshold));
        return new ProtocolRanges(joined);
    }
}
