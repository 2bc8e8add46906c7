package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.wireplan.calibrate.Hypothesis.Packets;
import org.wireplan.measurement.Curve;
import org.wireplan.profile.Key;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;

/** The hops, packet sizes and limits on a copied message that a fit may try. What is known of the machine stays. */
final class PacketChoices {
    private static final List<Long> HOPS = List.of(1L, 2L, 3L, 4L, 5L);
    private static final List<Long> MTUS = List.of(2048L, 4096L);
    private static final List<Long> MEDIUM_LIMITS = List.of(16L << 10, 64L << 10);

    private PacketChoices() {}

    /** The first is the starting profile's. A stream's times depend on none of them enough to tell. */
    static List<Packets> of(ProfileDocument start, List<Curve> curves) {
        boolean shown =
                Start.any(curves, it -> Problem.isLatency(it) && !it.op().reduces() && Setups.peer(it) == Peer.REMOTE);
        // A benchmark that fixes its protocols was legal at the profile's limit, and may not be at another.
        boolean librarysChoice = shown
                && curves.stream()
                        .allMatch(curve -> curve.experiment().forced().protocol() == null
                                && curve.environment().policy() == null);
        List<Packets> choices = new ArrayList<>();
        for (long hops : values(start, Key.LINK_HOPS, shown, HOPS)) {
            for (long mtu :
                    values(start, Key.LINK_MTU, shown && Start.statedMtu(curves).isEmpty(), MTUS)) {
                for (long medium : values(start, Key.AM_MEDIUM_LIMIT, librarysChoice, MEDIUM_LIMITS)) {
                    choices.add(new Packets((int) hops, mtu, medium));
                }
            }
        }
        return choices;
    }

    /** What a fit changed. Each can look like a copy's cost or like the others, so none is ever called determined. */
    static List<Parameter> changes(Packets fitted, Packets given) {
        return Stream.of(
                        change(Key.LINK_HOPS, fitted.hops(), given.hops()),
                        change(Key.LINK_MTU, fitted.mtuBytes(), given.mtuBytes()),
                        change(Key.AM_MEDIUM_LIMIT, fitted.mediumLimitBytes(), given.mediumLimitBytes()))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Parameter> change(Key key, long fitted, long given) {
        double value = (double) fitted;
        return fitted == given ? List.of() : List.of(new Parameter(key, 0, Long.MAX_VALUE, value, value, value, false));
    }

    private static List<Long> values(ProfileDocument start, Key key, boolean free, List<Long> others) {
        long given = Start.number(start, key);
        return given == 0 || !free || Start.isFact(start, key)
                ? List.of(given)
                : Stream.concat(Stream.of(given), others.stream()).distinct().toList();
    }
}
