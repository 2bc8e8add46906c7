package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Measurements;
import org.wireplan.tune.Measurement.Phase;

/** The measurements behind a tuning. */
public final class Readings {
    private final Scenario scenario;
    private final Recording recording;
    private final Settings inherited;

    Readings(Scenario scenario, Recording recording, Settings inherited) {
        this.scenario = scenario;
        this.recording = recording;
        this.inherited = inherited;
    }

    /** The transport that was measured: {@code auto} where the library chose. */
    public String transport() {
        return recording.transport();
    }

    /** The library's variables that were set in the user's environment, and so are part of "the defaults". */
    public Map<String, String> inherited() {
        return inherited.variables();
    }

    /** The host of each rank, where the ranks reported it. */
    public List<String> hosts() {
        return recording.hosts();
    }

    /** How many points the costs were fitted to. */
    public int searchPoints() {
        return search().size();
    }

    /** Whether nothing at all was timed. */
    public boolean isEmpty() {
        return recording.all().isEmpty();
    }

    /** The line fitted to each protocol that ran. */
    public List<ProtocolCost> costs() {
        return new MeasuredPredictor(search()).lines();
    }

    /** Every measurement, in the form that {@link Tuner#fromSaved} reads. */
    public String csv() {
        return RecordingWriter.write(recording);
    }

    Measurements curves(Settings settings) {
        ProtocolRanges table = Chooser.tableOf(settings, scenario.space(), recording.tables(scenario))
                .orElseThrow(() -> new InputException("There are no measurements to fit a profile to."));
        return MachineCurves.of(recording, scenario, table);
    }

    /** The built-in profile nearest to what was measured, by the names of the transport and of its protocols. */
    public String nearestProfile() {
        String names = transport() + " " + recording.tables(scenario).get(Settings.DEFAULTS);
        if (names.matches("(?s).*(shm|\\bsm\\b|send_inline|posix|sysv|xpmem|/memory|local).*")) {
            return "shm";
        }
        return names.matches("(?s).*(tcp|sockets).*") ? "tcp-10g" : "ib-edr";
    }

    private List<Measurement> search() {
        return recording.of(scenario, Phase.SEARCH);
    }
}
