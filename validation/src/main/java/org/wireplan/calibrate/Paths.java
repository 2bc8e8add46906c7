package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.wireplan.calibrate.Hypothesis.Packets;
import org.wireplan.measurement.Experiment;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;

/**
 * What the cost model has said so far, kept so that a search need not ask it again.
 *
 * <p>A predicted time is the longest of a few paths, and each path is a sum of the machine's costs. So one probe of the
 * cost model gives a path exactly, and the longest of the paths seen is the model's own answer until another path takes
 * over. {@link #checkAt} finds those.
 */
final class Paths {
    private static final double NUDGE = 1e-4;
    private static final double AGREEMENT = 2e-3;

    /** A time as a constant plus a weight for each unknown's cost. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed, and read in the innermost loop.
    record Path(double constant, double[] weights) {
        double nanos(double[] costs) {
            double sum = constant;
            for (int index = 0; index < weights.length; index++) {
                sum += weights[index] * costs[index];
            }
            return sum;
        }
    }

    private record Question(int sample, ProtocolTier tier, Packets packets) {}

    private record Way(ProtocolTier tier, Packets packets) {}

    private static final class Answer {
        final List<Path> paths = new ArrayList<>();
        int checked = -1;
    }

    private final ProfileDocument start;
    private final ProfileDocument opened;
    private final List<Sample> samples;
    private final Map<Way, Answer[]> answers = new HashMap<>();
    private final Map<List<Object>, HardwareProfile> machines = new HashMap<>();
    private final Map<List<Object>, ProfileDocument> documents = new HashMap<>();
    private final Map<Boolean, ProfileDocument> anchored = new HashMap<>();
    private final Map<List<Object>, BitSet> neverMattered = new HashMap<>();
    private Hypothesis anchor;
    private int checks;

    Paths(Problem problem, Hypothesis first) {
        start = problem.start().withThresholds(List.of());
        opened = InjectLimits.opened(start, problem.curves());
        samples = problem.samples();
        this.anchor = first;
    }

    /** From now on, every answer is first checked against the cost model at these costs. */
    void checkAt(Hypothesis hypothesis) {
        if (hypothesis.unknowns().equals(anchor.unknowns())) {
            return;
        }
        anchor = hypothesis;
        checks++;
        machines.clear();
        documents.clear();
        anchored.clear();
    }

    /** The paths of each sample on its tier; empty if some tier cannot carry its sample. */
    List<List<Path>> of(IntFunction<ProtocolTier> tiers, Packets packets) {
        List<List<Path>> bySample = new ArrayList<>();
        ProtocolTier previous = null;
        Answer[] known = {};
        for (int sample = 0; sample < samples.size(); sample++) {
            ProtocolTier tier = tiers.apply(sample);
            if (!tier.equals(previous)) {
                known = answers.computeIfAbsent(new Way(tier, packets), way -> new Answer[samples.size()]);
                previous = tier;
            }
            Answer answer = known[sample] == null ? new Answer() : known[sample];
            known[sample] = answer;
            if (answer.checked != checks) {
                answer.checked = checks;
                check(new Question(sample, tier, packets), answer.paths);
            }
            if (answer.paths.isEmpty()) {
                return List.of();
            }
            bySample.add(answer.paths);
        }
        return bySample;
    }

    private void check(Question question, List<Path> paths) {
        Sample sample = samples.get(question.sample());
        Experiment experiment = sample.curve().experiment();
        Pricing.Priced priced =
                Pricing.find(machine(question, new BitSet()), experiment, sample.sizeBytes(), question.tier());
        if (priced == null) {
            paths.clear();
            return;
        }
        double truth = priced.nanos();
        double[] costs = anchor.costsAt(sample.sizeBytes());
        // A path above the truth belongs to a fragment size or a protocol that is no longer chosen.
        paths.removeIf(path -> path.nanos(costs) > truth * (1 + AGREEMENT));
        if (paths.stream().anyMatch(path -> path.nanos(costs) > truth * (1 - AGREEMENT))) {
            return;
        }
        double[] shares = shares(question, priced, costs.length);
        double explained = 0;
        for (double share : shares) {
            explained += share;
        }
        // Where two paths tie, each claims the whole time.
        double scale = Math.min(1, truth / explained);
        for (int index = 0; index < costs.length; index++) {
            shares[index] *= scale / costs[index];
        }
        paths.add(new Path(truth - explained * scale, shares));
    }

    /** Each unknown's part of the time. One probe usually clears all those that never mattered to this protocol. */
    private double[] shares(Question question, Pricing.Priced priced, int count) {
        Experiment experiment = samples.get(question.sample()).curve().experiment();
        BitSet idle = neverMattered.computeIfAbsent(List.of(experiment, priced.protocol()), key -> range(0, count));
        boolean stillIdle = share(question, priced, (BitSet) idle.clone()) == 0;
        double[] shares = new double[count];
        for (int index = 0; index < count; index++) {
            if (!stillIdle || !idle.get(index)) {
                shares[index] = Math.max(0, share(question, priced, range(index, index + 1)));
                idle.set(index, idle.get(index) && shares[index] == 0);
            }
        }
        return shares;
    }

    private double share(Question question, Pricing.Priced priced, BitSet nudged) {
        Sample sample = samples.get(question.sample());
        double nanos =
                Pricing.again(priced, machine(question, nudged), sample.curve().experiment(), sample.sizeBytes());
        double share = (nanos - priced.nanos()) / NUDGE;
        return Math.abs(share) > 1e-7 * priced.nanos() ? share : 0;
    }

    private static BitSet range(int from, int to) {
        BitSet bits = new BitSet();
        bits.set(from, to);
        return bits;
    }

    /** The machine at the anchor, with these unknowns nudged. */
    private HardwareProfile machine(Question question, BitSet nudged) {
        boolean inline = question.tier().isInline();
        return machines.computeIfAbsent(List.of(question.packets(), inline, nudged), key -> {
            ProfileDocument document =
                    documents.computeIfAbsent(key.subList(0, 2), same -> document(inline, question.packets()));
            for (int index : nudged.stream().toArray()) {
                document = with(document, anchor.unknowns().get(index).costlier(1 + NUDGE));
            }
            return document.profile();
        });
    }

    private ProfileDocument document(boolean inline, Packets packets) {
        ProfileDocument document = anchored.computeIfAbsent(inline, this::anchored)
                .with(Key.LINK_HOPS, packets.hops(), Provenance.SET)
                .with(Key.LINK_MTU, packets.mtuBytes(), Provenance.SET);
        return packets.mediumLimitBytes() == 0
                ? document
                : document.with(Key.AM_MEDIUM_LIMIT, packets.mediumLimitBytes(), Provenance.SET);
    }

    private ProfileDocument anchored(boolean inline) {
        ProfileDocument document = inline ? opened : start;
        for (Unknown unknown : anchor.unknowns()) {
            document = with(document, unknown);
        }
        return document;
    }

    private static ProfileDocument with(ProfileDocument document, Unknown unknown) {
        return document.with(unknown.key(), unknown.values(), Provenance.SET);
    }
}
