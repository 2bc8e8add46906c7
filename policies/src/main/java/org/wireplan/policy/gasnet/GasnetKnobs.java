package org.wireplan.policy.gasnet;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.policy.rule.Syntax.integer;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.wireplan.collective.Algorithm;
import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;

/** GASNet's compiler definitions, its conduit's limits, and the variables of its strided transfers. */
public final class GasnetKnobs {
    public static final KnobList ALL = new KnobList("gasnet", UnaryOperator.identity(), "GASNET_(?!VIS|BARRIER).*");

    /** GASNet's specification promises at least this much payload in every kind of message. */
    private static final Function<String, Long> LIMIT = integer(512, Integer.MAX_VALUE);

    private static final Function<String, String> SYNC = Syntax.oneOf("nosync", "mysync", "allsync");

    static final Knob<Long> THRESHOLD = ALL.add(Knob.of(
                    "GASNETE_GETPUT_MEDIUM_LONG_THRESHOLD",
                    BUILD,
                    "8192",
                    integer(0, Integer.MAX_VALUE),
                    "largest put or get in one medium message")
            .trying(Syntax.sizesToTry(8, 49152, "0", "65456")));
    static final Knob<Boolean> LONG_GETS =
            ALL.add(Knob.of("GASNETE_USE_LONG_GETS", BUILD, "1", Syntax::flag, "a get's reply may land in place")
                    .trying("1", "0"));
    static final Knob<Boolean> REMOTE_CONTIGUOUS = ALL.add(
            Knob.of("GASNET_VIS_REMOTECONTIG", VARIABLE, "0", Syntax::flag, "packs where the remote side is contiguous")
                    .trying("0", "1"));
    static final Knob<Boolean> AM_PIPELINE =
            ALL.add(Knob.of("GASNET_VIS_AMPIPE", VARIABLE, "0", Syntax::flag, "packs pieces into medium messages")
                    .trying("0", "1"));
    static final Knob<Long> MAX_CHUNK = ALL.add(Knob.of(
                    "GASNET_VIS_MAXCHUNK",
                    VARIABLE,
                    "65440",
                    integer(0, Integer.MAX_VALUE),
                    "largest piece that is packed so")
            .trying(Syntax.sizesToTry(64, 49152)));
    static final Knob<Algorithm> BARRIER =
            ALL.add(Knob.of("GASNET_BARRIER", VARIABLE, "AMDISSEM", Barriers::parse, "the barrier's algorithm")
                    .trying("AMDISSEM", "AMCENTRAL"));
    static final Knob<Long> MAX_MEDIUM = ALL.add(Knob.of("max_medium", BUILD, "65456", LIMIT, "gasnet_AMMaxMedium()"));
    static final Knob<Long> MAX_LONG_REQUEST =
            ALL.add(Knob.of("max_long_request", BUILD, "192512", LIMIT, "gasnet_AMMaxLongRequest()"));
    static final Knob<Long> MAX_LONG_REPLY =
            ALL.add(Knob.of("max_long_reply", BUILD, "61440", LIMIT, "gasnet_AMMaxLongReply()"));
    static final Knob<Boolean> BULK =
            ALL.add(Knob.of("bulk", USAGE, "false", Syntax::flag, "the put is a gasnet_put_bulk"));

    static final Knob<String> ENTRY_SYNC =
            ALL.add(Knob.of("entry_sync", USAGE, "mysync", SYNC, "a collective's: nosync, mysync or allsync"));
    static final Knob<String> EXIT_SYNC =
            ALL.add(Knob.of("exit_sync", USAGE, "mysync", SYNC, "the same, on leaving it"));
    static final Knob<String> ADDRESSES = ALL.add(Knob.of(
            "addresses", USAGE, "local", Syntax.oneOf("local", "single"), "single if every node knows the others'"));

    private GasnetKnobs() {}
}
