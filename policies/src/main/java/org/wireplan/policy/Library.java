package org.wireplan.policy;

import java.util.List;
import java.util.Map;
import org.wireplan.knob.Knob;
import org.wireplan.policy.bgq.BgqRules;
import org.wireplan.policy.gasnet.GasnetRules;
import org.wireplan.policy.mpich.MpichRules;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Knobs;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.TypedKnob;
import org.wireplan.policy.ucx.UcxRules;
import org.wireplan.words.Words;

/**
 * The libraries whose choices can be followed.
 *
 * <pre>{@code Library.UCX.policy().with("UCX_RNDV_THRESH", "16k")}</pre>
 */
public enum Library {
    MPICH,
    UCX,
    BGQ,
    GASNET;

    /** Reads a name as {@code --policy} takes it, in any letter case. */
    public static Library parse(String text) {
        return Words.parse(text, "a library policy", Library.class, Map.of("bg/q", BGQ));
    }

    /** Every setting that its policy takes. */
    public List<Knob> knobs() {
        return knobList().knobs().stream().map(TypedKnob::knob).toList();
    }

    private KnobList knobList() {
        return switch (this) {
            case MPICH -> MpichRules.KNOBS;
            case UCX -> UcxRules.KNOBS;
            case BGQ -> BgqRules.KNOBS;
            case GASNET -> GasnetRules.KNOBS;
        };
    }

    /** The policy with every knob at its default. */
    public LibraryPolicy policy() {
        return new LibraryPolicy(this, Knobs.defaults(knobList()));
    }

    Rules rules(Knobs knobs) {
        return switch (this) {
            case MPICH -> new MpichRules(knobs);
            case UCX -> new UcxRules(knobs);
            case BGQ -> new BgqRules(knobs);
            case GASNET -> new GasnetRules(knobs);
        };
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
