package org.wireplan.tune;

import java.util.List;
import java.util.Optional;
import org.wireplan.advice.Ratio;
import org.wireplan.export.SizeRule;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/**
 * What the tuning of a collective found.
 *
 * @param shape the collective, on the ranks that ran
 * @param rules those that were confirmed; none unless the verdict is {@code FASTER}
 * @param gain over the sizes that the rules change, on runs that played no part in choosing them
 * @param control the same figure for a second run of the defaults
 * @param csv the times of the search, as {@code calibrate} reads them
 */
public record CollectiveTuning(
        Operation shape,
        Verdict verdict,
        List<SizeRule> rules,
        Optional<Ratio> gain,
        Optional<Ratio> control,
        int rounds,
        List<Row> rows,
        String csv,
        List<String> notes) {
    /** How it ended. */
    public enum Verdict {
        FASTER,
        /** No algorithm beat the default, or its gain did not come back. */
        KEEP_DEFAULTS,
        /** The settings clearly slowed some call. */
        SLOWER_ELSEWHERE,
        UNFINISHED
    }

    /** One call of the confirmation. */
    public record Row(OperationKind kind, long sizeBytes, boolean hasRule, double defaultNanos, Ratio gain) {}

    public CollectiveTuning {
        rules = List.copyOf(rules);
        rows = List.copyOf(rows);
        notes = List.copyOf(notes);
    }
}
