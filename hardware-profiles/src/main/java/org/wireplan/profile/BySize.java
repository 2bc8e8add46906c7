package org.wireplan.profile;

import java.util.List;
import java.util.stream.Stream;

/** A time or a bandwidth that may change with the whole operation's payload. The last band has no upper end. */
public record BySize(List<Band> bands) {
    /** Holds for payloads up to and including {@code upToBytes}. */
    public record Band(long upToBytes, double value) {}

    public BySize {
        bands = List.copyOf(bands);
        if (bands.isEmpty() || bands.get(bands.size() - 1).upToBytes() != Long.MAX_VALUE) {
            throw new IllegalArgumentException("the last band must have no upper end");
        }
    }

    public static BySize of(double value) {
        return new BySize(List.of(new Band(Long.MAX_VALUE, value)));
    }

    public Band band(long payloadBytes) {
        int index = 0;
        while (payloadBytes > bands.get(index).upToBytes()) {
            index++;
        }
        return bands.get(index);
    }

    BySize plus(BySize other) {
        return new BySize(Stream.concat(bands.stream(), other.bands.stream())
                .map(Band::upToBytes)
                .distinct()
                .sorted()
                .map(upTo -> new Band(upTo, at(upTo) + other.at(upTo)))
                .toList());
    }

    public boolean isZero() {
        return bands.size() == 1 && bands.get(0).value() == 0;
    }

    public double at(long payloadBytes) {
        return band(payloadBytes).value();
    }
}
