package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeSet;

/**
 * The settings that the fitted costs favour. They are advice only once a {@link PairedComparison} bears them out.
 *
 * @param changes the ranges of sizes in which they select another protocol than the defaults do
 */
public record Proposal(SortedMap<String, String> settings, double predictedGain, List<Change> changes) {
    public Proposal {
        settings = new Settings(settings).variables();
        changes = List.copyOf(changes);
    }

    /** An inclusive range of sizes, or of block sizes for strided messages. The last may have no end. */
    public record Change(long fromBytes, OptionalLong toBytes, String defaultProtocol, String tunedProtocol) {}

    static Proposal of(Chooser.Option option, double predictedGain, ProtocolRanges defaults) {
        NavigableSet<Long> starts = new TreeSet<>(defaults.starts().keySet());
        starts.addAll(option.table().starts().keySet());
        List<Change> changes = new ArrayList<>();
        for (long from : starts) {
            Long next = starts.higher(from);
            OptionalLong to = next == null ? OptionalLong.empty() : OptionalLong.of(next - 1);
            if (!defaults.at(from).equals(option.table().at(from))) {
                changes.add(
                        new Change(from, to, defaults.at(from), option.table().at(from)));
            }
        }
        return new Proposal(option.settings().variables(), predictedGain, changes);
    }
}
