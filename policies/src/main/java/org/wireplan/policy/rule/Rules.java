package org.wireplan.policy.rule;

import java.util.List;
import org.wireplan.operation.Operation;

/** One library's way of choosing, under one setting of its knobs. */
public interface Rules {
    /** What the library does, unless it throws a {@link Refusal}. */
    Pick pick(SizeQuery query);

    /** The operation as it runs under this library, which may bring a progress thread. */
    default Operation prepare(Operation op) {
        return op;
    }

    /** What else a user should know of the library's set-up. */
    default List<String> notes() {
        return List.of();
    }
}
