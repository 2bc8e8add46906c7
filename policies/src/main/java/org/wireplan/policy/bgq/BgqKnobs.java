package org.wireplan.policy.bgq;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.oneOf;

import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.KnobList;

/** The provider's two configure options, and how the program calls it. */
public final class BgqKnobs {
    public static final KnobList ALL = new KnobList(
            "bgq",
            name -> name.replaceFirst("^(--)?WITH-BGQ-", "")
                    .replaceFirst("^MR$", "MR_MODE")
                    .replaceFirst("^PROGRESS_MODE$", "PROGRESS")
                    .replaceFirst("^RANKS_PER_NODE$", "PPN"),
            "FI_.*");

    static final Knob<String> MR_MODE = ALL.add(
            Knob.of("mr_mode", BUILD, "scalable", oneOf("scalable", "basic"), "--with-bgq-mr: scalable or basic")
                    .trying("scalable", "basic"));
    static final Knob<String> PROGRESS =
            ALL.add(Knob.of("progress", BUILD, "manual", oneOf("manual", "auto"), "--with-bgq-progress: manual or auto")
                    .trying("manual", "auto"));
    static final Knob<Long> PPN = ALL.add(Knob.of("ppn", USAGE, "1", integer(1, 64), "processes per node"));
    static final Knob<String> COMPLETION = ALL.add(Knob.of(
            "completion",
            USAGE,
            "auto",
            oneOf("auto", "none", "cq", "counter", "both"),
            "none, cq, counter or both; auto goes by the goal"));
    static final Knob<String> CALL = ALL.add(Knob.of(
            "call",
            USAGE,
            "auto",
            oneOf("auto", "plain", "inject", "msg"),
            "plain, inject or msg form; auto takes one that works"));

    private BgqKnobs() {}
}
