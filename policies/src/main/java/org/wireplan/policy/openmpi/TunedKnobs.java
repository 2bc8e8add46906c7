package org.wireplan.policy.openmpi;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.profile.OperationKind;

/** The parameters of {@code coll/tuned}. No search for settings tries them: a rules file does that job. */
public final class TunedKnobs {
    public static final String USE_RULES = OpenMpiKnobs.PREFIX + "coll_tuned_use_dynamic_rules";
    public static final String RULES_FILE = OpenMpiKnobs.PREFIX + "coll_tuned_dynamic_rules_filename";
    public static final String COMPONENTS = OpenMpiKnobs.PREFIX + "coll";

    final Knob<String> components;
    final Knob<Boolean> dynamic;
    final Knob<String> file;
    final Knob<Long> radix;
    final Map<OperationKind, Knob<Optional<Algorithm>>> algorithms = new EnumMap<>(OperationKind.class);
    final Map<OperationKind, Knob<Long>> segments = new EnumMap<>(OperationKind.class);
    final Map<OperationKind, Knob<Long>> fanouts = new EnumMap<>(OperationKind.class);
    final Map<OperationKind, Knob<Long>> requests = new EnumMap<>(OperationKind.class);

    TunedKnobs(KnobList list) {
        components = list.add(Knob.of(
                COMPONENTS,
                Knob.Kind.VARIABLE,
                "",
                text -> text,
                "the collectives' components; only tuned is modelled"));
        dynamic = list.add(Knob.of(
                USE_RULES,
                Knob.Kind.VARIABLE,
                "0",
                OpenMpiKnobs::flag,
                "without it, forced algorithms and the file are ignored"));
        file = list.add(Knob.of(RULES_FILE, Knob.Kind.VARIABLE, "", text -> text, "a rules file, as export writes"));
        for (OperationKind kind : OperationKind.COLLECTIVES) {
            algorithms.put(
                    kind,
                    list.add(knob(
                            kind, "", "0", text -> algorithm(kind, text), "forces an algorithm, by number or name")));
            if (Algorithms.openMpi(kind).stream().anyMatch(Algorithm::isSegmented)) {
                segments.put(
                        kind,
                        list.add(knob(kind, "_segmentsize", "0", OpenMpiKnobs.size(0), "of the forced algorithm")));
            }
        }
        for (OperationKind kind : List.of(OperationKind.BCAST, OperationKind.REDUCE)) {
            fanouts.put(
                    kind,
                    list.add(knob(
                            kind,
                            "_chain_fanout",
                            "4",
                            Syntax.integer(0, Integer.MAX_VALUE),
                            "the chains of a forced chain")));
        }
        for (OperationKind kind : List.of(OperationKind.REDUCE, OperationKind.ALLTOALL, OperationKind.SCATTER)) {
            requests.put(
                    kind,
                    list.add(knob(
                            kind,
                            "_max_requests",
                            "0",
                            Syntax.integer(0, Integer.MAX_VALUE),
                            "the open sends of the forced algorithm")));
        }
        radix = list.add(knob(
                OperationKind.BCAST,
                "_knomial_radix",
                "4",
                Syntax.integer(2, 1024),
                "of the k-nomial tree, for the whole job"));
    }

    /** The variables that force a variant at every size. */
    public static Map<String, String> forcing(OperationKind kind, Variant variant) {
        Map<String, String> variables = new LinkedHashMap<>(Map.of(USE_RULES, "1"));
        variables.put(name(kind, ""), variant.algorithm().name());
        if (variant.segmentBytes() > 0) {
            variables.put(name(kind, "_segmentsize"), Long.toString(variant.segmentBytes()));
        }
        return variables;
    }

    private static String name(OperationKind kind, String suffix) {
        return OpenMpiKnobs.PREFIX + "coll_tuned_" + kind.toString().replace('-', '_') + "_algorithm" + suffix;
    }

    private static <T> Knob<T> knob(
            OperationKind kind, String suffix, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of(name(kind, suffix), Knob.Kind.VARIABLE, fallback, syntax, effect);
    }

    private static Optional<Algorithm> algorithm(OperationKind kind, String text) {
        List<Algorithm> known = Algorithms.openMpi(kind);
        if (text.matches("0|(?i)ignore")) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, known.size())
                .filter(i -> text.equals(Integer.toString(i + 1))
                        || known.get(i).name().equalsIgnoreCase(text))
                .mapToObj(known::get)
                .findFirst()
                .orElseThrow(() ->
                        new InputException("\"" + text + "\" is not a number from 0 to " + known.size() + ", or one of "
                                + known.stream().map(Algorithm::name).collect(Collectors.joining(", ")) + ".")));
    }
}
