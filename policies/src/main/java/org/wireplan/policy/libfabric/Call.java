package org.wireplan.policy.libfabric;

import static org.wireplan.operation.Role.ORIGIN;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.RmaShapes;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;

/** One call of the application's, with what every provider does alike. */
record Call(SizeQuery query, KnobValues knobs, Transport transport) {
    /** The blocks that a send takes as a list. */
    static final int MOST_BLOCKS = 4;

    OperationKind kind() {
        return query.op().kind();
    }

    SendShapes sends() {
        return new SendShapes(transport);
    }

    RmaShapes rma() {
        return new RmaShapes(transport);
    }

    /** A send is compared whole, and a put or a get piece by piece. */
    boolean atMost(long bytes) {
        return kind() == OperationKind.SEND ? query.atMost(bytes) : query.pieceAtMost(bytes);
    }

    /** Whether it is the inject call, given the provider's inject size. */
    boolean injects(long injectBytes) {
        String call = knobs.get(ProviderKnobs.CALL);
        if (call.equals("plain") || kind() == OperationKind.GET) {
            return false;
        }
        if (call.equals("inject") && !atMost(injectBytes)) {
            throw new Refusal(query.size() + " is over the provider's inject size, " + injectBytes);
        }
        return atMost(injectBytes);
    }

    /** A protocol that moves contiguous data in place. It lists a few blocks, and the caller must pack more. */
    Pick inPlace(String protocol, int mostBlocks, Flow flow, String rule) {
        Family family = query.bothContiguous() ? Family.ZCOPY : Family.IOV;
        if (kind() == OperationKind.SEND) {
            family = !transport.reaches(ORIGIN) || !query.atMostBlocks(ORIGIN, mostBlocks)
                    ? Family.PACK
                    : query.contiguous(ORIGIN) ? Family.ZCOPY : Family.IOV;
        }
        return new Pick(protocol, family, flow, rule);
    }

    /** The put and the get of rxm, tcp and cxi. */
    Pick plainRma(long injectBytes) {
        if (injects(injectBytes)) {
            return new Pick("rma_inject", Family.INJECT, rma().injected(), within("the inject size", injectBytes));
        }
        return inPlace(
                kind() == OperationKind.GET ? "rma_read" : "rma_write",
                1,
                rma().inPlace(),
                kind() == OperationKind.GET ? "a get is always a read" : "it is not injected");
    }

    String within(String what, long bytes) {
        return size() + " is within " + what + ", " + bytes;
    }

    String over(String what, long bytes) {
        return size() + " is over " + what + ", " + bytes;
    }

    private String size() {
        return kind() == OperationKind.SEND || query.bothContiguous() ? query.size() : "each piece";
    }
}
