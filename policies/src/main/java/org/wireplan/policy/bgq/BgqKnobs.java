package org.wireplan.policy.bgq;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.oneOf;

import java.util.List;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.TypedKnob;

/** The provider's two configure options, and how the program calls it. */
final class BgqKnobs {
    static final TypedKnob<String> MR_MODE = TypedKnob.of(
                    "mr_mode", BUILD, "scalable", oneOf("scalable", "basic"), "--with-bgq-mr: scalable or basic")
            .trying("scalable", "basic");
    static final TypedKnob<String> PROGRESS = TypedKnob.of(
                    "progress", BUILD, "manual", oneOf("manual", "auto"), "--with-bgq-progress: manual or auto")
            .trying("manual", "auto");
    static final TypedKnob<Long> PPN = TypedKnob.of("ppn", USAGE, "1", integer(1, 64), "processes per node");
    static final TypedKnob<String> COMPLETION = TypedKnob.of(
            "completion",
            USAGE,
            "auto",
            oneOf("auto", "none", "cq", "counter", "both"),
            "none, cq, counter or both; auto goes by the goal");
    static final TypedKnob<String> CALL = TypedKnob.of(
            "call",
            USAGE,
            "auto",
            oneOf("auto", "plain", "inject", "msg"),
            "plain, inject or msg form; auto takes one that works");

    static final KnobList ALL = new KnobList(
            "bgq",
            List.of(MR_MODE, PROGRESS, PPN, COMPLETION, CALL),
            name -> name.replaceFirst("^(--)?WITH-BGQ-", "")
                    .replaceFirst("^MR$", "MR_MODE")
                    .replaceFirst("^PROGRESS_MODE$", "PROGRESS")
                    .replaceFirst("^RANKS_PER_NODE$", "PPN"),
            "FI_.*");

    private BgqKnobs() {}
}
