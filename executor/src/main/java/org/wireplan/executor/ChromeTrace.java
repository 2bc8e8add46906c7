package org.wireplan.executor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Writes the Trace Event Format: a named thread for each track, a complete event for each span, and a flow for each arrow. */
final class ChromeTrace {
    private ChromeTrace() {}

    static String write(Trace trace) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("displayTimeUnit", "ns");
            json.writeArrayFieldStart("traceEvents");
            Map<Track, Integer> threads = new HashMap<>();
            for (Track track : trace.tracks()) {
                threads.put(track, threads.size() + 1);
                writeName(json, threads.size(), track);
            }
            for (Span span : trace.spans()) {
                writeSpan(json, threads.getOrDefault(span.track(), 0), span);
            }
            for (int id = 0; id < trace.arrows().size(); id++) {
                Arrow arrow = trace.arrows().get(id);
                writeArrowEnd(
                        json,
                        arrow,
                        id,
                        "s",
                        threads.getOrDefault(arrow.sent().track(), 0),
                        arrow.sent().startNanos());
                writeArrowEnd(json, arrow, id, "f", threads.getOrDefault(arrow.receiver(), 0), arrow.takenNanos());
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static void writeName(JsonGenerator json, int thread, Track track) throws IOException {
        startEvent(json, "thread_name", "M", thread);
        endEvent(json, "name", track.toString(), Optional.empty());
    }

    private static void writeSpan(JsonGenerator json, int thread, Span span) throws IOException {
        startEvent(json, span.activity(), "X", thread);
        BigDecimal start = micros(span.startNanos());
        json.writeNumberField("ts", start);
        json.writeNumberField("dur", micros(span.endNanos()).subtract(start));
        endEvent(json, "protocol", span.protocol(), span.bytes());
    }

    private static void writeArrowEnd(JsonGenerator json, Arrow arrow, int id, String phase, int thread, double nanos)
            throws IOException {
        startEvent(json, arrow.sent().activity(), phase, thread);
        json.writeStringField("cat", "message");
        json.writeNumberField("id", id + 1);
        json.writeNumberField("ts", micros(nanos));
        // Binds it to the span that it lies in, and not to the next.
        json.writeStringField("bp", "e");
        json.writeEndObject();
    }

    private static void startEvent(JsonGenerator json, String name, String phase, int thread) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", name);
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", thread);
    }

    private static void endEvent(JsonGenerator json, String argument, String value, Optional<Span.Bytes> bytes)
            throws IOException {
        json.writeObjectFieldStart("args");
        json.writeStringField(argument, value);
        if (bytes.isPresent()) {
            json.writeNumberField("bytes", bytes.get().payload());
            json.writeNumberField("header_bytes", bytes.get().header());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    /** Viewers keep whole nanoseconds. Rounding both ends to them keeps spans that touch from overlapping. */
    private static BigDecimal micros(double nanos) {
        return new BigDecimal(nanos)
                .setScale(4, RoundingMode.HALF_UP)
                .setScale(0, RoundingMode.HALF_UP)
                .movePointLeft(3);
    }
}
