package org.wireplan.plan;

import java.util.List;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/** How a library chooses among its algorithms for a collective. */
public interface CollectivePolicy {
    /** A choice, and the rule that made it. */
    record Decision(Variant variant, String rule) {}

    /** Each as it runs when it is forced. None if the library lacks this collective. */
    List<Variant> variants(OperationKind kind);

    /** Only for a kind that it has. */
    Decision decide(Operation op);
}
