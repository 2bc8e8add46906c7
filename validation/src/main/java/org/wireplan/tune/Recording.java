package org.wireplan.tune;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wireplan.tune.Measurement.Phase;

/** All that is known of one transport: timed points, and which protocols each setting selects. */
final class Recording {
    private final String transport;
    private List<String> hosts = List.of();
    private final List<Measurement> measurements = new ArrayList<>();
    private final Map<Scenario, Map<Settings, ProtocolRanges>> tables = new LinkedHashMap<>();

    Recording(String transport) {
        this.transport = transport;
    }

    /** Where the two ranks ran, if they said. */
    List<String> hosts() {
        return hosts;
    }

    void ranOn(List<String> names) {
        hosts = List.copyOf(names);
    }

    String transport() {
        return transport;
    }

    void add(Measurement measurement) {
        measurements.add(measurement);
    }

    void add(Scenario scenario, Settings settings, ProtocolRanges table) {
        tables.computeIfAbsent(scenario, unused -> new LinkedHashMap<>()).put(settings, table);
    }

    Set<Scenario> scenarios() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    Map<Settings, ProtocolRanges> tables(Scenario scenario) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(tables.getOrDefault(scenario, Map.of())));
    }

    List<Measurement> all() {
        return List.copyOf(measurements);
    }

    List<Measurement> of(Scenario scenario, Phase phase) {
        return measurements.stream()
                .filter(point -> point.trial().scenario().equals(scenario)
                        && point.trial().phase() == phase)
                .toList();
    }
}
