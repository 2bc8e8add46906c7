package org.wireplan.measurement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;

/**
 * One measured collective.
 *
 * @param library empty where the file does not say
 * @param algorithm as a table names it; empty for the library's choice under {@code variables}
 * @param notes what had to be assumed in reading it
 */
public record CollectiveTime(
        String file,
        int line,
        Operation op,
        Optional<Library> library,
        String algorithm,
        long segmentBytes,
        Map<String, String> variables,
        double nanos,
        List<String> notes) {
    public CollectiveTime {
        variables = Map.copyOf(variables);
        notes = List.copyOf(notes);
    }
}
