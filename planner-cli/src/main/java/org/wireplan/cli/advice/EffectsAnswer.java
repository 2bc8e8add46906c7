package org.wireplan.cli.advice;

import org.wireplan.advice.Effect;
import org.wireplan.advice.Ratio;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.Verdicts;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;

/** What settings do to each operation and goal, and which were left out for it. */
final class EffectsAnswer {
    private EffectsAnswer() {}

    static void describe(Recommendation advice, Answer answer) {
        answer.field("effects", effects(advice))
                .field("left_out", advice.leftOut().map(EffectsAnswer::fields));
        Verdicts.slower(advice).forEach(answer::text);
        Verdicts.leftOut(advice).ifPresent(text -> answer.text(text + " Pass --allow-loss to make that trade."));
    }

    static Fields fields(Recommendation advice) {
        return new Fields()
                .put("settings", advice.settings())
                .putAll(fields(advice.gain()))
                .put("effects", effects(advice));
    }

    static Fields fields(Ratio ratio) {
        return new Fields().put("gain", ratio.value()).put("low", ratio.low()).put("high", ratio.high());
    }

    static Table<Effect> effects(Recommendation advice) {
        return Table.of(advice.effects())
                .shown("operation", Effect::name)
                .data("op", Effect::op)
                .data("goal", Effect::goal)
                .data("variant", Effect::variant)
                .shown("gain", effect -> Verdicts.of(effect.gain()))
                .data("gain", effect -> effect.gain().value())
                .data("low", effect -> effect.gain().low())
                .data("high", effect -> effect.gain().high())
                .column("by", "evidence", Effect::basis)
                .data("clear_loss", Effect::isClearLoss)
                .data(
                        "slower",
                        effect -> Table.of(effect.slower())
                                .data("size", Effect.Size::bytes)
                                .data("gain", size -> size.gain().value()));
    }
}
