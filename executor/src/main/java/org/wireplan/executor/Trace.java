package org.wireplan.executor;

import java.util.List;

/**
 * What each CPU and NIC did in a run.
 *
 * @param droppedSpans how many spans came after the most that are kept
 */
public record Trace(List<Span> spans, List<Arrow> arrows, long droppedSpans) {

    public Trace {
        spans = List.copyOf(spans);
        arrows = List.copyOf(arrows);
    }

    /** The tracks that have a span, in order of rank or node. */
    List<Track> tracks() {
        return spans.stream().map(Span::track).distinct().sorted().toList();
    }

    /** The Chrome trace format, which Perfetto opens. */
    public String toChromeJson() {
        return ChromeTrace.write(this);
    }
}
