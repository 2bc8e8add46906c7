package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.wireplan.collective.Exchange;
import org.wireplan.collective.Instruction;
import org.wireplan.profile.OperationKind;

/**
 * An exchange among many nodes, as one between a node and its mirror image. What the node's ranks send to other nodes
 * in a round is what the image's ranks receive from other nodes.
 */
final class MirroredNode {
    /** A line of a seat's program. */
    private record Place(int seat, int index) {}

    private final int firstRank;
    private final int seats;

    /** For the node itself. A peer from {@code seats} on is in the image. */
    private final List<List<Instruction>> programs = new ArrayList<>();

    private boolean leavesNode;

    MirroredNode(Exchange exchange, int ranksPerNode) {
        seats = ranksPerNode;
        firstRank = exchange.busiestRank(seats) / seats * seats;
        IntStream.range(0, seats).forEach(seat -> programs.add(new ArrayList<>()));
        for (long round = 0; round < exchange.rounds(); round++) {
            add(exchange, round);
        }
    }

    int ranks() {
        return leavesNode ? 2 * seats : seats;
    }

    Iterator<Instruction> program(int rank) {
        List<Instruction> own = programs.get(rank % seats);
        return rank < seats
                ? own.iterator()
                : own.stream()
                        .map(each -> withPeer(each, peer -> (peer + seats) % (2 * seats)))
                        .iterator();
    }

    private void add(Exchange exchange, long round) {
        List<List<Instruction>> lines = new ArrayList<>();
        List<Place> sends = new ArrayList<>();
        List<Place> receives = new ArrayList<>();
        for (int seat = 0; seat < seats; seat++) {
            List<Instruction> own = new ArrayList<>();
            if (exchange.turns(firstRank + seat) > 0) {
                exchange.write(firstRank + seat, round, each -> own.add(withPeer(each, peer -> peer - firstRank)));
            }
            for (int i = 0; i < own.size(); i++) {
                if (own.get(i) instanceof Instruction.Transfer send && isAway(send.peer())) {
                    sends.add(new Place(seat, i));
                } else if (own.get(i) instanceof Instruction.Receive receive && isAway(receive.peer())) {
                    receives.add(new Place(seat, i));
                }
            }
            lines.add(own);
        }
        for (int i = 0; i < Math.max(sends.size(), receives.size()); i++) {
            leavesNode = true;
            if (i < Math.min(sends.size(), receives.size())) {
                aim(lines, sends.get(i), receives.get(i).seat());
                aim(lines, receives.get(i), sends.get(i).seat());
            } else {
                Place alone = (i < sends.size() ? sends : receives).get(i);
                programs.get(alone.seat()).add(otherHalf(aim(lines, alone, alone.seat())));
            }
        }
        IntStream.range(0, seats).forEach(seat -> programs.get(seat).addAll(lines.get(seat)));
    }

    private boolean isAway(int seat) {
        return seat < 0 || seat >= seats;
    }

    private Instruction aim(List<List<Instruction>> lines, Place place, int imageSeat) {
        List<Instruction> own = lines.get(place.seat());
        own.set(place.index(), withPeer(own.get(place.index()), any -> seats + imageSeat));
        return own.get(place.index());
    }

    /** Where a node only sends or only receives, its image needs the other half of each message. */
    private static Instruction otherHalf(Instruction half) {
        if (half instanceof Instruction.Receive receive) {
            return new Instruction.Transfer(OperationKind.SEND, receive.peer(), receive.span(), receive.span());
        }
        Instruction.Transfer send = (Instruction.Transfer) half;
        return new Instruction.Receive(send.peer(), send.far(), 0);
    }

    private static Instruction withPeer(Instruction instruction, IntUnaryOperator change) {
        if (instruction instanceof Instruction.Transfer transfer) {
            return new Instruction.Transfer(
                    transfer.kind(), change.applyAsInt(transfer.peer()), transfer.near(), transfer.far());
        }
        return instruction instanceof Instruction.Receive receive
                ? new Instruction.Receive(change.applyAsInt(receive.peer()), receive.span(), receive.request())
                : instruction;
    }
}
