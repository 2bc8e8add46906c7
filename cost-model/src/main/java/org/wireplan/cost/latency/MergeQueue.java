package org.wireplan.cost.latency;

import java.util.ArrayDeque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A priority queue for items that mostly come in order from each of their sources. Those that do stand behind each
 * other in a lane, and only the first of each lane is sorted among the others.
 */
public final class MergeQueue<T extends Comparable<T>> {
    public static final class Lane<T extends Comparable<T>> implements Comparable<Lane<T>> {
        private final ArrayDeque<T> behind = new ArrayDeque<>(2);
        private T first;
        private T last;
        private boolean isOver;

        private Lane(T item) {
            first = item;
            last = item;
        }

        @Override
        public int compareTo(Lane<T> other) {
            return first.compareTo(other.first);
        }
    }

    private final PriorityQueue<Lane<T>> lanes = new PriorityQueue<>();

    /** Returns the item's lane, which is the one to suggest for the next item from the same source. */
    public Lane<T> add(T item, @Nullable Lane<T> suggested) {
        if (suggested == null || (!suggested.isOver && suggested.last.compareTo(item) > 0)) {
            Lane<T> lane = new Lane<>(item);
            lanes.add(lane);
            return lane;
        }
        suggested.last = item;
        if (suggested.isOver) {
            suggested.isOver = false;
            suggested.first = item;
            lanes.add(suggested);
        } else {
            suggested.behind.addLast(item);
        }
        return suggested;
    }

    public boolean isEmpty() {
        return lanes.isEmpty();
    }

    public T removeLeast() {
        Lane<T> lane = lanes.remove();
        T least = lane.first;
        lane.isOver = lane.behind.isEmpty();
        if (!lane.isOver) {
            lane.first = lane.behind.removeFirst();
            lanes.add(lane);
        }
        return least;
    }
}
