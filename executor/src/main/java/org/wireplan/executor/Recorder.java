package org.wireplan.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.executor.fabric.Tracer;

/** Collects spans, up to a number that a trace viewer can still open. */
final class Recorder implements Tracer {
    private static final int MAX_SPANS = 500_000;

    private final List<Span> spans = new ArrayList<>();
    private final List<Arrow> arrows = new ArrayList<>();
    private long dropped;
    private double offsetNanos;

    @Override
    public Lane cpu(int rank) {
        return lane(new Track(Track.Kind.CPU, rank, 0));
    }

    @Override
    public Lane copyEngine(int rank) {
        return lane(new Track(Track.Kind.GPU, rank, 0));
    }

    @Override
    public Lane sharedMemory(int rank, int rail) {
        return lane(new Track(Track.Kind.SHARED_MEMORY, rank, rail));
    }

    @Override
    public Lane nic(int node, int rail) {
        return lane(new Track(Track.Kind.NIC, node, rail));
    }

    @Override
    public Lane atomicUnit(int node) {
        return lane(new Track(Track.Kind.ATOMIC_UNIT, node, 0));
    }

    private Lane lane(Track track) {
        return new Lane() {
            @Override
            public void add(String activity, String protocol, double startNanos, double endNanos) {
                keep(activity, protocol, startNanos, endNanos, Optional.empty());
            }

            @Override
            public int send(
                    String name,
                    String protocol,
                    double startNanos,
                    double endNanos,
                    long payloadBytes,
                    long headerBytes) {
                return keep(
                        name, protocol, startNanos, endNanos, Optional.of(new Span.Bytes(payloadBytes, headerBytes)));
            }

            @Override
            public void take(int message, double nanos) {
                if (spans.size() < MAX_SPANS) {
                    arrows.add(new Arrow(spans.get(message), track, offsetNanos + nanos));
                }
            }

            private int keep(
                    String activity, String protocol, double startNanos, double endNanos, Optional<Span.Bytes> bytes) {
                if (spans.size() == MAX_SPANS) {
                    dropped++;
                    return NO_MESSAGE;
                }
                spans.add(new Span(track, activity, protocol, offsetNanos + startNanos, offsetNanos + endNanos, bytes));
                return spans.size() - 1;
            }
        };
    }

    /** Places the spans to come after a phase of this length. */
    void advance(double nanos) {
        offsetNanos += nanos;
    }

    Trace trace() {
        return new Trace(spans, arrows, dropped);
    }
}
