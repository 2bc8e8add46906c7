package org.wireplan.tune;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.wireplan.words.Words;

/** Writes a recording as CSV: first the protocol tables, one row for each range, then the timed points. */
final class RecordingWriter {
    static final String TABLE_PHASE = "table";
    static final String DEFAULT_VARIANT = "default";
    static final String CONTROL_VARIANT = "default_again";

    private static final String HEADER =
            "transport,test,phase,variant,env,size_bytes,layout,block_bytes,repeat,latency_us,protocol";

    private RecordingWriter() {}

    static String write(Recording recording) {
        List<List<Object>> rows = new ArrayList<>();
        for (Scenario scenario : recording.scenarios()) {
            recording
                    .tables(scenario)
                    .forEach((settings, table) -> table.starts()
                            .forEach((from, protocol) -> rows.add(List.of(
                                    recording.transport(),
                                    scenario.test(),
                                    TABLE_PHASE,
                                    variant(settings),
                                    settings.toString(),
                                    from,
                                    "",
                                    "",
                                    "",
                                    "",
                                    protocol))));
        }
        recording.all().forEach(point -> rows.add(row(recording.transport(), point)));
        try {
            return HEADER + "\n" + new CsvMapper().writeValueAsString(rows);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Object> row(String transport, Measurement point) {
        Measurement.Trial trial = point.trial();
        return List.of(
                transport,
                trial.scenario().test(),
                Words.of(trial.phase()),
                trial.control() ? CONTROL_VARIANT : variant(trial.settings()),
                trial.settings().toString(),
                point.shape().bytes(),
                point.shape().striding().toString(),
                point.shape().blockBytes(),
                trial.repeat(),
                new BigDecimal(point.nanos() / 1000, new MathContext(10))
                        .stripTrailingZeros()
                        .toPlainString(),
                point.protocol());
    }

    private static String variant(Settings settings) {
        return settings.isDefault() ? DEFAULT_VARIANT : "set";
    }
}
