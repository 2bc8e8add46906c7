package org.wireplan.cost;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Until;

/** What one operation takes from everything that others must share with it. */
final class Load implements Tally {
    private final Horizon horizon;
    private final int queueDepth;

    private final Crowding crowding;
    private final Path[] busy;
    private final Path[] slotTime = {Path.ZERO, Path.ZERO};

    /** The time for which the open pipeline's fragments hold their places in its window. */
    private Path windowTime = Path.ZERO;

    /** The largest such time of a closed pipeline, over the size of its window. */
    private Path windowBound = Path.ZERO;

    /** A lone step keeps its slot while it waits behind the steps before it. */
    private Function<Chain, Pass> timing;

    Load(Durations time) {
        horizon = time.horizon();
        timing = chain -> Pass.alone(chain, horizon);
        queueDepth = time.machine().nic().queueDepth();

        crowding = new Crowding(time);
        busy = new Path[time.resources()];
        Arrays.fill(busy, Path.ZERO);
    }

    @Override
    public void waitFor(Until moment) {
        crowding.waitFor(moment);
    }

    @Override
    public void open(Flow item, Path begin, @Nullable Backlog backlog) {

        timing = item instanceof Pipeline
                ? chain -> Pass.alone(chain, horizon)
                : chain -> Pass.through(chain, begin, backlog, horizon);
    }

    @Override
    public void add(Chain chain, Line times) {
        crowding.add(chain, times);
        for (int i = 0; i < chain.size(); i++) {
            Stage stage = chain.get(i);
            if (stage.resource() != Resources.NONE && stage.kind() != Stage.Kind.TRAILING) {
                busy[stage.resource()] = busy[stage.resource()].plus(stage.occupancy(), times);
            }
        }
        Pass alone = timing.apply(chain);
        windowTime = windowTime.plus(alone.end(chain.finished), times);
        for (Chain.Slot slot : chain.slots) {
            int rank = Resources.cpu(slot.who());
            Path held = alone.end(slot.freed()).since(alone.start(slot.taken()), horizon.sizeBytes());
            slotTime[rank] = slotTime[rank].plus(held, times);
        }
    }

    @Override
    public void close(Flow item, Timing last) {
        int window = item instanceof Pipeline pipeline ? pipeline.window() : 0;
        windowBound = window == 0 ? windowBound : horizon.later(windowBound, windowTime.times(1.0 / window));
        windowTime = Path.ZERO;
        crowding.endLeg(window);
    }

    Path slotTime(Role role) {
        return slotTime[Resources.cpu(role)];
    }

    /** The time between operations in a long stream: that of whatever they have least of. */
    Path period(Path latency) {
        Path period = Path.ZERO;
        for (Path time : busy) {
            period = horizon.later(period, time);
        }
        Path held = Path.ZERO;
        for (Path time : new Path[] {latency, slotTime[0], slotTime[1]}) {
            held = horizon.later(held, time.times(1.0 / queueDepth));
        }
        Path bound = horizon.later(period, horizon.later(held, windowBound));
        return crowding.period(bound, latency, held.line(), windowBound.line());
    }
}
