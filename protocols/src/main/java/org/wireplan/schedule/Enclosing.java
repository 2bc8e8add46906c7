package org.wireplan.schedule;

import java.util.function.UnaryOperator;

/** A flow that says how often, or on which bytes, another runs. */
public sealed interface Enclosing extends Flow permits Pipeline, Striped, Retry, Part, Description, FirstUse {

    Flow body();

    /** The same, around another body. */
    Flow around(Flow other);

    @Override
    default Step firstStep() {
        return body().firstStep();
    }

    @Override
    default Step lastStep() {
        return body().lastStep();
    }

    @Override
    default Flow map(UnaryOperator<Step> change) {
        return around(body().map(change));
    }

    @Override
    default Flow mapLast(UnaryOperator<Step> change) {
        return around(body().mapLast(change));
    }
}
