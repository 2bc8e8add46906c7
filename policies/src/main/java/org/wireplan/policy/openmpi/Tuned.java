package org.wireplan.policy.openmpi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.FixedDecision;
import org.wireplan.collective.Variant;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.knob.Knob;
import org.wireplan.operation.Conditions;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** How {@code coll/tuned} chooses: a forced algorithm, then the rules file, then the fixed decision. */
final class Tuned implements CollectivePolicy {
    private static final TunedKnobs KNOBS = OpenMpiKnobs.TUNED;

    private final KnobValues knobs;
    private @Nullable RulesFile rules;

    Tuned(KnobValues knobs) {
        this.knobs = knobs;
    }

    @Override
    public List<Variant> variants(OperationKind kind) {
        return Algorithms.openMpi(kind).stream()
                .map(algorithm -> forced(kind, algorithm))
                .toList();
    }

    @Override
    public Decision decide(Operation op) {
        OperationKind kind = op.kind();
        Knob<Optional<Algorithm>> forcing = Objects.requireNonNull(KNOBS.algorithms.get(kind));
        boolean dynamic = knobs.get(KNOBS.dynamic);
        Optional<Algorithm> forced = knobs.get(forcing).filter(any -> dynamic);
        if (forced.isPresent()) {
            return decision(
                    op,
                    forced(kind, forced.get()).withSegment(number(KNOBS.segments, kind, 0)),
                    forcing.name() + " forces it");
        }
        Optional<Variant> ruled = dynamic && !knobs.get(KNOBS.file).isEmpty() ? rules().find(op) : Optional.empty();
        if (ruled.isPresent()) {
            return decision(op, ruled.get(), "the rules file names it");
        }
        FixedDecision.Rule rule = FixedDecision.rule(op);
        return decision(
                op,
                FixedDecision.choose(op),
                "the fixed decision takes it from " + rule.fromRanks() + " ranks and "
                        + Sizes.format(rule.fromBytes()));
    }

    /** On the knobs that are set in vain. */
    List<String> notes() {
        return knobs.get(KNOBS.dynamic)
                ? List.of()
                : Stream.concat(Stream.of(KNOBS.file), KNOBS.algorithms.values().stream())
                        .filter(knobs::isChanged)
                        .map(knob -> knob.name() + " has no effect without " + TunedKnobs.USE_RULES + "=1.")
                        .toList();
    }

    private Decision decision(Operation op, Variant variant, String rule) {
        Conditions conditions = op.conditions();
        String components = knobs.get(KNOBS.components);
        boolean allowsHan = components.isEmpty()
                || components.startsWith("^")
                        != List.of(components.split("[\\^,]")).contains("han");
        boolean takesHan = allowsHan
                && conditions.ranksPerNode() > 1
                && conditions.ranksPerNode() < conditions.ranks()
                && op.kind() != OperationKind.ALLTOALL
                && op.kind() != OperationKind.REDUCE_SCATTER;
        return new Decision(
                new Variant(
                        variant.algorithm(),
                        variant.segmentBytes(),
                        variant.fanout(),
                        knobs.get(KNOBS.radix).intValue(),
                        variant.maxRequests()),
                rule
                        + (takesHan
                                ? ". From version 5, han takes this call instead unless " + TunedKnobs.COMPONENTS
                                        + " is ^han"
                                : ""));
    }

    private Variant forced(OperationKind kind, Algorithm algorithm) {
        return new Variant(
                algorithm,
                0,
                (int) number(KNOBS.fanouts, kind, 4),
                knobs.get(KNOBS.radix).intValue(),
                (int) number(KNOBS.requests, kind, 0));
    }

    private long number(Map<OperationKind, Knob<Long>> byKind, OperationKind kind, long otherwise) {
        Knob<Long> knob = byKind.get(kind);
        return knob == null ? otherwise : knobs.get(knob);
    }

    private synchronized RulesFile rules() {
        if (rules == null) {
            rules = InputException.placed(
                    TunedKnobs.RULES_FILE, () -> RulesFile.read(TextFile.read(Path.of(knobs.get(KNOBS.file)))));
        }
        return rules;
    }
}
