package org.wireplan.cost.ranks;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Instruction;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Milestone;

/** Ranks that work through their programs. A program goes on at the end of the piece of work that lets it. */
final class Programs {
    /** A send or a receive whose other half may still be to come. */
    private static final class Message {
        @Nullable
        Flight flight;

        Instruction.@Nullable Receive receive;
        boolean arrived;
        boolean done;
    }

    private record LaneKey(long pair, Course course) {}

    private final Machine machine;
    private final Courses courses;
    private final Runnable whenDone;
    private final Map<Integer, Runner> runners = new LinkedHashMap<>();
    private final Map<Long, Deque<Message>> unmatched = new HashMap<>();
    private final Map<LaneKey, Lane> lanes = new HashMap<>();
    private int running;

    Programs(Machine machine, Courses courses, Runnable whenDone) {
        this.machine = machine;
        this.courses = courses;
        this.whenDone = whenDone;
    }

    void start(IntStream ranks, IntFunction<Iterator<Instruction>> programs) {
        ranks.forEach(rank -> runners.put(rank, new Runner(rank, programs.apply(rank))));
        running = runners.size();
        runners.values().forEach(Runner::wake);
    }

    private static long pair(int from, int to) {
        return from * (Integer.MAX_VALUE + 30L) + to;
    }

    /** The oldest message between two ranks that lacks this half, or else a new one. */
    private Message match(int from, int to, boolean isSend) {
        Deque<Message> waiting = unmatched.computeIfAbsent(pair(from, to), first -> new ArrayDeque<>(1));
        Message oldest = waiting.peek();
        if (oldest != null && (oldest.flight == null) == isSend) {
            return waiting.remove();
        }
        waiting.add(new Message());
        return waiting.getLast();
    }

    private Flight flight(int rank, Instruction.Transfer transfer, boolean receivePosted, Consumer<Milestone> reached) {
        Course course = courses.of(transfer, rank);
        Lane lane = lanes.computeIfAbsent(
                new LaneKey(pair(rank, transfer.peer()), course),
                first -> new Lane(machine, course, rank, transfer.peer()));
        return new Flight(lane, receivePosted, reached);
    }

    private final class Runner implements Runnable {
        private final int rank;
        private final Iterator<Instruction> program;
        private final Processor cpu;
        private final @Nullable Message[] requests = new Message[2];
        private Instruction.@Nullable Await awaited;
        private boolean working;
        private boolean due;
        private int transfers;
        private int receives;

        Runner(int rank, Iterator<Instruction> program) {
            this.rank = rank;
            this.program = program;
            this.cpu = machine.rank(rank).cpu();
        }

        void wake() {
            if (!due && mayGoOn()) {
                due = true;
                cpu.runLast(this);
            }
        }

        @Override
        public void run() {
            while (mayGoOn()) {
                awaited = null;
                if (!program.hasNext()) {
                    if (--running == 0) {
                        whenDone.run();
                    }
                    return;
                }
                if (begin(program.next())) {
                    break;
                }
            }
            due = false;
            wake();
        }

        private boolean mayGoOn() {
            return !working
                    && (awaited == null
                            || switch (awaited) {
                                case ALL -> transfers + receives == 0;
                                case TRANSFERS -> transfers == 0;
                                case FIRST_REQUEST -> Objects.requireNonNull(requests[0]).done;
                                case SECOND_REQUEST -> Objects.requireNonNull(requests[1]).done;
                            });
        }

        /** Returns whether it has given the CPU work. */
        private boolean begin(Instruction instruction) {
            if (instruction instanceof Instruction.Transfer transfer) {
                start(transfer);
                return true;
            }
            if (instruction instanceof Instruction.Receive receive) {
                return post(receive);
            }
            awaited = (Instruction.Await) instruction;
            return false;
        }

        private void start(Instruction.Transfer transfer) {
            if (transfer.peer() == rank) {
                working = true;
                untilComplete(transfer, () -> working = false);
                return;
            }
            transfers++;
            if (transfer.kind() != OperationKind.SEND) {
                untilComplete(transfer, () -> transfers--);
                return;
            }
            Message message = match(rank, transfer.peer(), true);
            message.flight = flight(rank, transfer, message.receive != null, reached -> {
                if (reached == Milestone.SOURCE_FREE) {
                    transfers--;
                    wake();
                } else if (reached == Milestone.COMPLETE) {
                    message.arrived = true;
                    if (message.receive != null) {
                        Runner receiver = Objects.requireNonNull(runners.get(transfer.peer()));
                        receiver.finish(message);
                        receiver.wake();
                    }
                }
            });
            message.flight.start();
        }

        private boolean post(Instruction.Receive receive) {
            Message message = match(receive.peer(), rank, false);
            message.receive = receive;
            requests[receive.request()] = message;
            receives++;
            if (message.arrived && receive.span().bytes() > 0 && !courses.op.touchesGpu()) {
                untilComplete(receive.lateCopy(rank), () -> finish(message));
            } else if (message.arrived) {
                finish(message);
            } else if (message.flight != null) {
                message.flight.postReceive();
            }
            return message.flight != null;
        }

        private void finish(Message message) {
            message.done = true;
            receives--;
        }

        private void untilComplete(Instruction.Transfer transfer, Runnable then) {
            flight(rank, transfer, true, reached -> {
                        if (reached == Milestone.COMPLETE) {
                            then.run();
                            wake();
                        }
                    })
                    .start();
        }
    }
}
