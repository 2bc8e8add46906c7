package org.wireplan.executor.load;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Instruction;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;

/** One rank working through its program. As a job, it goes on until it has given the CPU work or has to wait. */
final class RankRunner extends Event {
    private final Team team;
    private final int rank;
    private final Port port;
    private final Iterator<Instruction> program;
    private final @Nullable Message[] requests = new Message[2];

    /** For each sender, the newest in a ring of the messages that lack their send, or else of those that lack their receive. */
    private final Map<Integer, Message> unmatched = new HashMap<>();

    private Instruction.@Nullable Await awaited;
    private int openTransfers;
    private int openReceives;
    private boolean inLocalWork;
    private boolean scheduled;
    private boolean entered;

    RankRunner(Team team, int rank, Port port, Iterator<Instruction> program) {
        this.team = team;
        this.rank = rank;
        this.port = port;
        this.program = program;
    }

    void enter() {
        entered = true;
        goOn();
    }

    boolean hasEntered() {
        return entered;
    }

    private void goOn() {
        if (!scheduled && !waits()) {
            scheduled = true;
            port.runLast(this);
        }
    }

    @Override
    public void fire() {
        boolean gaveWork = false;
        while (!gaveWork && !waits()) {
            awaited = null;
            if (!program.hasNext()) {
                team.finished(rank);
                return;
            }
            Instruction next = program.next();
            if (next instanceof Instruction.Transfer transfer) {
                start(transfer);
                gaveWork = true;
            } else if (next instanceof Instruction.Receive receive) {
                requests[receive.request()] = oldestFrom(receive.peer(), false);
                gaveWork = Objects.requireNonNull(requests[receive.request()]).post(receive);
            } else {
                awaited = (Instruction.Await) next;
            }
        }
        scheduled = false;
        goOn();
    }

    private boolean waits() {
        if (inLocalWork || awaited == null) {
            return inLocalWork;
        }
        return switch (awaited) {
            case ALL -> openTransfers > 0 || openReceives > 0;
            case TRANSFERS -> openTransfers > 0;
            case FIRST_REQUEST -> !Objects.requireNonNull(requests[0]).received;
            case SECOND_REQUEST -> !Objects.requireNonNull(requests[1]).received;
        };
    }

    private void start(Instruction.Transfer transfer) {
        long near = team.owner.address(rank, transfer.near());
        if (transfer.peer() == rank && transfer.kind() != OperationKind.SEND) {
            inLocalWork = true;
            oneSided(transfer, near, () -> inLocalWork = false);
            return;
        }
        openTransfers++;
        team.owner.started(rank, transfer);
        if (transfer.kind() == OperationKind.SEND) {
            team.runner(transfer.peer()).oldestFrom(rank, true).send(this, transfer, near);
        } else {
            oneSided(transfer, near, () -> openTransfers--);
        }
    }

    private void oneSided(Instruction.Transfer transfer, long near, Runnable whenComplete) {
        OperationRun run = lend(team.transfers.kind(rank, transfer), transfer.peer(), near, new Watcher() {
            @Override
            public void complete(OperationRun ignored) {
                whenComplete.run();
                goOn();
            }
        });
        run.place(Role.TARGET, team.owner.address(transfer.peer(), transfer.far()));
        run.start(true);
    }

    private OperationRun lend(Transfers.Kind kind, int peer, long near, Watcher watcher) {
        OperationRun run = kind.connections().lend(port, team.runner(peer).port, watcher);
        run.place(Role.ORIGIN, near);
        return run;
    }

    private Message oldestFrom(int sender, boolean forASend) {
        Message newest = unmatched.get(sender);
        if (newest != null && newest.isSent() != forASend) {
            Message oldest = newest.next;
            newest.next = oldest.next;
            if (newest.equals(oldest)) {
                unmatched.remove(sender);
            }
            return oldest;
        }
        Message fresh = new Message();
        if (newest != null) {
            fresh.next = newest.next;
            newest.next = fresh;
        }
        unmatched.put(sender, fresh);
        return fresh;
    }

    private abstract class Watcher implements OperationRun.Owner {
        @Override
        public void sourceFree(OperationRun run) {}

        @Override
        public void delivered(OperationRun run) {}

        @Override
        public void ended(OperationRun run) {
            if (run.isAborted()) {
                team.owner.broken(String.valueOf(run.problem()));
            }
        }
    }

    /** A message to this rank. One that needs no match and starts before its receive lands in borrowed memory. */
    @SuppressWarnings("NullAway.Init") // its send sets the sender, the kind and the run
    private final class Message extends Watcher {
        private static final long NONE = -1;

        private Message next = this;
        private RankRunner sender;
        private Transfers.Kind kind;
        private OperationRun run;
        private Instruction.@Nullable Receive receive;
        private long bytes = NONE;
        private long borrowed = NONE;
        private boolean whole;
        private boolean received;

        boolean isSent() {
            return bytes != NONE;
        }

        void send(RankRunner from, Instruction.Transfer transfer, long near) {
            sender = from;
            bytes = transfer.near().bytes();
            kind = team.transfers.kind(from.rank, transfer);
            run = from.lend(kind, rank, near, this);
            if (receive != null) {
                aimAt(destination(receive));
            } else if (!kind.awaitsMatch()) {
                borrowed = team.transfers.borrow(bytes);
                aimAt(borrowed);
            }
            run.start(receive != null);
        }

        /** Returns whether the message was sent already. */
        boolean post(Instruction.Receive posted) {
            receive = posted;
            openReceives++;
            if (whole && bytes > 0 && !kind.program().costs.op.touchesGpu()) {
                oneSided(posted.lateCopy(rank), borrowed, this::finish);
            } else if (whole) {
                complete(run);
            } else if (isSent()) {
                if (borrowed == NONE) {
                    aimAt(destination(posted));
                }
                run.postReceive();
            }
            return isSent();
        }

        @Override
        public void sourceFree(OperationRun ignored) {
            sender.openTransfers--;
            sender.goOn();
        }

        /** A receive that was posted in time has cost no copy, wherever the bytes were kept meanwhile. */
        @Override
        public void complete(OperationRun ignored) {
            whole = true;
            if (receive != null) {
                if (borrowed != NONE) {
                    team.transfers.copy(borrowed, destination(receive), bytes);
                }
                finish();
                goOn();
            }
        }

        private void aimAt(long address) {
            run.place(Role.TARGET, address);
        }

        private long destination(Instruction.Receive posted) {
            if (posted.span().bytes() != bytes) {
                throw new IllegalStateException("rank " + rank + " expects "
                        + posted.span().bytes() + " B of rank " + sender.rank + ", which sends " + bytes);
            }
            return team.owner.address(rank, posted.span());
        }

        private void finish() {
            if (borrowed != NONE) {
                team.transfers.giveBack(borrowed, bytes);
            }
            received = true;
            openReceives--;
        }
    }
}
