package org.wireplan.cost.ranks;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.wireplan.operation.Role;

/** A course between two ranks. The operations on it share the windows of its pipelines. */
final class Lane {
    final Machine machine;
    final Course course;
    private final Machine.Rank origin;
    private final Machine.Rank target;
    private final Window[] windows;

    Lane(Machine machine, Course course, int origin, int target) {
        this.machine = machine;
        this.course = course;
        this.origin = machine.rank(origin);
        this.target = machine.rank(target);
        windows = new Window[course.legs.size()];
    }

    Machine.Rank rank(Role role) {
        return role == Role.ORIGIN ? origin : target;
    }

    Machine.Adapter adapter(Role role) {
        return course.inMemory ? rank(role).memory() : rank(role).nic();
    }

    Window window(int leg) {
        if (windows[leg] == null) {
            windows[leg] = new Window(leg);
        }
        return windows[leg];
    }

    /** Issues fragments, for one operation after the other, while there is room and no post is refused. */
    final class Window implements Runnable {
        private final int leg;
        private final Processor cpu;
        private final Deque<Flight> waiting = new ArrayDeque<>(1);
        private int room;
        private int refusedPosts;
        private int issued;
        private boolean due;

        private Window(int leg) {
            this.leg = leg;
            cpu = rank(course.legs.get(leg).starter()).cpu();
            room = course.legs.get(leg).window();
        }

        void join(Flight flight) {
            waiting.add(flight);
            goOn();
        }

        void leave() {
            room++;
            goOn();
        }

        void block(int posts) {
            refusedPosts += posts;
            goOn();
        }

        @Override
        public void run() {
            due = false;
            if (!isOpen()) {
                return;
            }
            List<Visit> fragments = course.legs.get(leg).fragments();
            Flight flight = waiting.element();
            Visit first = fragments.get(issued++);
            room--;
            if (issued == fragments.size()) {
                issued = 0;
                waiting.remove();
                due = isOpen();
                if (due) {
                    cpu.runAsNewPiece(this);
                }
            }
            goOn();
            new Fragment(flight, leg).ready(first);
        }

        private boolean isOpen() {
            return room > 0 && refusedPosts == 0 && !waiting.isEmpty();
        }

        private void goOn() {
            if (!due && isOpen()) {
                due = true;
                cpu.runLast(this);
            }
        }
    }
}
