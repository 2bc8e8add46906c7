package org.wireplan.diagnose;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wireplan.diagnose.Cliff.Setting;
import org.wireplan.measurement.LoggedLibrary;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** The libraries' variables, from {@code knobs.csv}, where each stands with its source. */
final class Knobs {
    /** What a variable moves. */
    enum Lever {
        INLINE,
        FRAGMENT,
        ZERO_COPY,
        /** The change from the protocol for small messages to the one for large. */
        SWITCH,
        /** Whether the NIC reaches GPU memory itself. */
        DIRECT
    }

    /** One row. Its conditions are a word or {@code any}, and {@code {}} in the setting stands for a size. */
    record Knob(
            String library,
            Lever lever,
            String peer,
            String ops,
            String memory,
            String setting,
            String applies,
            String source) {}

    /** Where a log shows one of these, it is what an MPI library above it leaves the choice to. */
    private static final Set<LoggedLibrary> TRANSPORTS =
            Set.of(LoggedLibrary.UCX, LoggedLibrary.CXI, LoggedLibrary.EFA);

    static final List<Knob> ALL = load();

    private Knobs() {}

    static List<Setting> settings(Lever lever, long sizeBytes, Setup setup) {
        List<Knob> fitting = ALL.stream()
                .filter(knob -> knob.lever() == lever && fits(knob, setup))
                .toList();
        List<Knob> ofTransport = fitting.stream()
                .filter(knob -> TRANSPORTS.contains(LoggedLibrary.parse(knob.library())))
                .toList();
        Map<String, Setting> settings = new LinkedHashMap<>();
        for (Knob knob : ofTransport.isEmpty() ? fitting : ofTransport) {
            String assignment = knob.setting().replace("{}", Long.toString(sizeBytes));
            settings.putIfAbsent(assignment, new Setting(assignment, knob.applies(), knob.source()));
        }
        return List.copyOf(settings.values());
    }

    private static boolean fits(Knob knob, Setup setup) {
        return setup.libraries().contains(LoggedLibrary.parse(knob.library()))
                && holds(knob.peer(), setup.peer() == Peer.REMOTE ? "remote" : "node")
                && holds(knob.ops(), setup.curve().experiment().op() == OperationKind.SEND ? "send" : "rma")
                && holds(knob.memory(), setup.curve().experiment().onGpu() ? "gpu" : "host");
    }

    private static boolean holds(String condition, String fact) {
        return condition.equals("any") || condition.equals(fact);
    }

    private static List<Knob> load() {
        try (InputStream table = Knobs.class.getResourceAsStream("knobs.csv")) {
            return new CsvMapper()
                    .readerFor(Knob.class)
                    .with(CsvSchema.emptySchema().withHeader())
                    .<Knob>readValues(table)
                    .readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
