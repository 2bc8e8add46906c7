package org.wireplan.policy.gasnet;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.policy.rule.Syntax.integer;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.policy.rule.TypedKnob;
import org.wireplan.schedule.Rounds;

/** GASNet's compiler definitions, its conduit's limits, and the variables of its strided transfers. */
final class GasnetKnobs {
    /** GASNet's specification promises at least this much payload in every kind of message. */
    private static final Function<String, Long> LIMIT = integer(512, Integer.MAX_VALUE);

    static final TypedKnob<Long> THRESHOLD = TypedKnob.of(
                    "GASNETE_GETPUT_MEDIUM_LONG_THRESHOLD",
                    BUILD,
                    "8192",
                    integer(0, Integer.MAX_VALUE),
                    "largest put or get in one medium message")
            .trying(Syntax.sizesToTry(8, 49152, "0", "65456"));
    static final TypedKnob<Boolean> LONG_GETS = TypedKnob.of(
                    "GASNETE_USE_LONG_GETS", BUILD, "1", Syntax::flag, "a get's reply may land in place")
            .trying("1", "0");
    static final TypedKnob<Boolean> REMOTE_CONTIGUOUS = TypedKnob.of(
                    "GASNET_VIS_REMOTECONTIG", VARIABLE, "0", Syntax::flag, "packs where the remote side is contiguous")
            .trying("0", "1");
    static final TypedKnob<Boolean> AM_PIPELINE = TypedKnob.of(
                    "GASNET_VIS_AMPIPE", VARIABLE, "0", Syntax::flag, "packs pieces into medium messages")
            .trying("0", "1");
    static final TypedKnob<Long> MAX_CHUNK = TypedKnob.of(
                    "GASNET_VIS_MAXCHUNK",
                    VARIABLE,
                    "65440",
                    integer(0, Integer.MAX_VALUE),
                    "largest piece that is packed so")
            .trying(Syntax.sizesToTry(64, 49152));
    static final TypedKnob<Rounds.Pattern> BARRIER = TypedKnob.of(
                    "GASNET_BARRIER", VARIABLE, "AMDISSEM", Barriers::parse, "the barrier's algorithm")
            .trying("AMDISSEM", "AMCENTRAL");
    static final TypedKnob<Long> MAX_MEDIUM = TypedKnob.of("max_medium", BUILD, "65456", LIMIT, "gasnet_AMMaxMedium()");
    static final TypedKnob<Long> MAX_LONG_REQUEST =
            TypedKnob.of("max_long_request", BUILD, "192512", LIMIT, "gasnet_AMMaxLongRequest()");
    static final TypedKnob<Long> MAX_LONG_REPLY =
            TypedKnob.of("max_long_reply", BUILD, "61440", LIMIT, "gasnet_AMMaxLongReply()");
    static final TypedKnob<Boolean> BULK =
            TypedKnob.of("bulk", USAGE, "false", Syntax::flag, "the put is a gasnet_put_bulk");

    static final KnobList ALL = new KnobList(
            "gasnet",
            List.of(
                    THRESHOLD,
                    LONG_GETS,
                    REMOTE_CONTIGUOUS,
                    AM_PIPELINE,
                    MAX_CHUNK,
                    BARRIER,
                    MAX_MEDIUM,
                    MAX_LONG_REQUEST,
                    MAX_LONG_REPLY,
                    BULK),
            UnaryOperator.identity(),
            "GASNET_(?!VIS|BARRIER).*");

    private GasnetKnobs() {}
}
