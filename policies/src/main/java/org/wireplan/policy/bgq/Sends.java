package org.wireplan.policy.bgq;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** A send is one packet, or else a rendezvous in which the receiver has the sender's hardware put the data. */
record Sends(Call call) {
    private static final int MOST_BLOCKS = 7;
    private static final long REQUEST_ENTRY_BYTES = 16;

    Pick pick() {
        SizeQuery query = call.query();
        Primitives moves = new Primitives(query);
        boolean injects = call.injects();
        if (!query.atMost(Call.PACKET_BYTES)) {
            return rendezvous(query);
        }
        boolean inPlace = !injects && query.contiguous(ORIGIN) && query.reachable(ORIGIN);
        Flow packet = inPlace ? Primitives.inPlace(Place.bounce(TARGET), 0) : moves.buffered(SOURCE, 0);
        Family copied = injects ? Family.INJECT : Family.PACK;
        return new Pick(
                "eager",
                inPlace ? Family.ZCOPY : copied,
                moves.receive(packet::then),
                query.size() + " fits one packet of " + Call.PACKET_BYTES);
    }

    private static Pick rendezvous(SizeQuery query) {
        if (!query.atMostBlocks(ORIGIN, MOST_BLOCKS)) {
            throw new Refusal("a rendezvous takes " + MOST_BLOCKS
                    + " blocks at most: the receiver's one remote get holds no more");
        }
        int blocks = 1;
        while (!query.atMostBlocks(ORIGIN, blocks)) {
            blocks++;
        }
        Nic.Iov iov = query.machine().nic().iov();
        Cut cut = new Cut(Cut.ANY, iov == null ? 1 : iov.targetBlocks(), 1);
        Flow get = new Step(TARGET, new Action.Read(SOURCE, WINDOW, true)).reaching(SOURCE_FREE, DELIVERED, COMPLETE);
        Flow flow = Step.signal(ORIGIN, REQUEST_ENTRY_BYTES * (1 + blocks))
                .then(Primitives.MATCH)
                .then(Primitives.each(cut, get));
        return new Pick(
                "rendezvous",
                blocks == 1 ? Family.ZCOPY : Family.IOV,
                flow,
                query.size() + " is over one packet of " + Call.PACKET_BYTES);
    }
}
