package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Key;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/**
 * A time or a bandwidth that a fit may move. It is held as the logarithm of a cost, in nanoseconds or nanoseconds per
 * byte: a predicted time is a sum of such costs, and none can turn negative.
 *
 * @param start what the starting profile says
 * @param spread how far the cost is expected to lie from there, as a logarithm
 * @param mayRise false for a cost that the curves can show only to be lower than its start
 * @param bands each band's last size and logarithmic cost
 */
record Unknown(Setting start, double spread, boolean mayRise, BySize bands) {
    static final int MOST_BANDS = 3;

    /** A cost stays within e^12 of its start, which keeps every value legal in a profile. */
    static final double FURTHEST = 12;

    /** A message this large gets at least half the bandwidth of whatever limits it. */
    private static final long SATURATING_BYTES = 1 << 20;

    /** A time of zero has no logarithm, and could never grow. */
    private static final double LEAST_NANOS = 1;

    /** {@code protocolsKnown} says that the benchmarks fixed them all, so that no wrong guess at one can bend a cost. */
    static Unknown of(Setting start, boolean protocolsKnown, boolean mayRise) {
        BySize given = (BySize) start.value();
        boolean bandwidth = start.key().unit() == Key.Unit.BANDWIDTH;
        return new Unknown(
                start,
                spread(start, protocolsKnown),
                mayRise,
                new BySize(given.bands().stream()
                        .map(band -> new BySize.Band(band.upToBytes(), logCost(band.value(), bandwidth)))
                        .toList()));
    }

    private static double spread(Setting start, boolean protocolsKnown) {
        if (start.provenance().kind() == Provenance.Kind.SET) {
            return 0.1;
        }
        boolean unset = start.key().unit() == Key.Unit.TIME && ((BySize) start.value()).at(0) <= LEAST_NANOS;
        if (unset
                || start.key()
                        .path()
                        .matches(
                                "link\\.(latency|bandwidth)|gpu\\.direct\\.(latency|bandwidth)|node\\..*|nic\\.atomics\\..*|host\\.reduce\\..*")) {
            return 1;
        }
        return protocolsKnown ? 0.8 : 0.2;
    }

    private static double logCost(double value, boolean bandwidth) {
        return bandwidth ? -Math.log(value) : Math.log(Math.max(value, LEAST_NANOS));
    }

    Key key() {
        return start.key();
    }

    boolean isBandwidth() {
        return key().unit() == Key.Unit.BANDWIDTH;
    }

    int bandCount() {
        return bands.bands().size();
    }

    int bandAt(long sizeBytes) {
        int band = 0;
        while (sizeBytes > upTo(band)) {
            band++;
        }
        return band;
    }

    double logCost(int band) {
        return bands.bands().get(band).value();
    }

    long upTo(int band) {
        return bands.bands().get(band).upToBytes();
    }

    /** Where a band rests when the data say nothing of it. */
    double prior(int band) {
        return logCost(((BySize) start.value()).at(upTo(band)), isBandwidth());
    }

    /**
     * The least that a band may cost. Nothing but the start speaks for a link far faster than any large transfer over
     * it, yet such a link would let the copies explain a whole curve.
     */
    double floor(int band, List<Sample> samples) {
        double least = prior(band) - FURTHEST;
        if (key() != Key.LINK_BANDWIDTH && key() != Key.NODE_BANDWIDTH) {
            return least;
        }
        double peak = samples.stream()
                .filter(sample -> sample.sizeBytes() >= SATURATING_BYTES
                        && sample.curve().experiment().activity() == Activity.OPERATION)
                .mapToDouble(sample -> sample.sizeBytes() / sample.nanos())
                .max()
                .orElse(Double.POSITIVE_INFINITY);
        return Math.max(least, Math.min(prior(band), logCost(2 * peak, true)));
    }

    double ceiling(int band) {
        return prior(band) + (mayRise ? FURTHEST : 0);
    }

    /** The profile's value for a logarithmic cost. */
    double value(double logCost) {
        return Math.exp(isBandwidth() ? -logCost : logCost);
    }

    BySize values() {
        return new BySize(bands.bands().stream()
                .map(band -> new BySize.Band(band.upToBytes(), value(band.value())))
                .toList());
    }

    Unknown withLogCost(int band, double logCost) {
        List<BySize.Band> changed = new ArrayList<>(bands.bands());
        changed.set(band, new BySize.Band(upTo(band), logCost));
        return new Unknown(start, spread, mayRise, new BySize(changed));
    }

    /** The same bands, each at its prior. */
    Unknown atStart() {
        Unknown changed = this;
        for (int band = 0; band < bandCount(); band++) {
            changed = logCost(band) == prior(band) ? changed : changed.withLogCost(band, prior(band));
        }
        return changed;
    }

    /** One band, at this cost. */
    Unknown flat(double logCost) {
        return new Unknown(start, spread, mayRise, new BySize(List.of(new BySize.Band(Long.MAX_VALUE, logCost))));
    }

    Unknown costlier(double factor) {
        Unknown changed = this;
        for (int band = 0; band < bandCount(); band++) {
            changed = changed.withLogCost(band, logCost(band) + Math.log(factor));
        }
        return changed;
    }

    /** Cuts a band in two after this size. */
    Unknown split(long upToBytes) {
        int band = bandAt(upToBytes);
        if (upTo(band) == upToBytes) {
            return this;
        }
        List<BySize.Band> changed = new ArrayList<>(bands.bands());
        changed.add(band, new BySize.Band(upToBytes, logCost(band)));
        return new Unknown(start, spread, mayRise, new BySize(changed));
    }

    /** Lets the next band take this one's sizes. */
    Unknown merged(int band) {
        List<BySize.Band> changed = new ArrayList<>(bands.bands());
        changed.remove(band);
        return new Unknown(start, spread, mayRise, new BySize(changed));
    }
}
