package org.wireplan.cost.latency;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Fragments;
import org.wireplan.cost.graph.Occupancy;
import org.wireplan.cost.graph.PipelineWindow;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Pass.Ahead;
import org.wireplan.cost.latency.Pass.Others;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;

/**
 * Times equal fragments and a shorter last one, without visiting them. The longest path to a fragment either takes all
 * its turns at one stage, or goes round the window once, or as often as it can, and takes the remaining turns at the
 * slowest stage. A path's length is linear in its number of rounds, so no other number can be the longest.
 */
final class UniformPipeline {
    /**
     * Going round the window.
     *
     * @param alone a fragment that nothing holds up
     * @param round its time to free the window
     * @param turn the slowest within a round
     * @param held the first fragment was held up on its way, so turns taken before that point gain nothing
     * @param most beyond this many, a further round takes less time than the turns that it saves
     */
    private record Rounds(Path firstFreed, Pass alone, Path round, Path turn, boolean held, int most) {}

    private final Fragments.Run run;
    private final StageGraph full;
    private final StageGraph last;
    private final Occupancy occupancy;
    private final PipelineWindow window;
    private final Path begin;
    private final ValidRange range;

    UniformPipeline(
            Fragments.Run run, StageGraph full, StageGraph last, PipelineWindow window, Path begin, ValidRange range) {
        this.run = run;
        this.full = full;
        this.last = last;
        this.occupancy = full.occupancy;
        this.window = window;
        this.begin = begin;
        this.range = range;
    }

    /** Returns the last fragment's pass. */
    Pass time(@Nullable Backlog backlog) {
        Line index = run.fullCount();
        boolean fillsWindow = !run.windowsBefore(0, window.size(), 1, range).isZero();
        Pass alone = Pass.alone(full, range);
        Pass first = first(alone, fillsWindow, backlog);
        Rounds rounds = fillsWindow ? rounds(first, alone) : null;
        Line windows = windowsBefore(0, rounds);
        Path earliest = earliest(first, rounds, index, windows);
        // A shorter fragment catches up with the one before it, as may one in the window after a hold.
        boolean catchesUp = !last.equals(full) || (rounds != null && rounds.held() && windows.is(1));
        Ahead ahead = catchesUp
                ? new Ahead(index.is(1) ? first : nextToLast(first, rounds), Path.ZERO, Line.ONE, null)
                : new Ahead(first, Path.ZERO, index, afterHold(rounds, index, windows));
        // Once the last fragment is issued, the CPU still owes the rest of the window its completions.
        Path owed = last.occupancy.front().plus(occupancy.back(), fillsWindow ? Line.of(window.size() - 1) : index);
        return Pass.among(new Others(ahead, occupancy.lastReturn(), owed), last, earliest, backlog, range);
    }

    /** The CPU comes back to the first fragment only when it has issued all that the window allows. */
    private Pass first(Pass alone, boolean fillsWindow, @Nullable Backlog backlog) {
        Path issuing = fillsWindow
                ? occupancy.front().times(window.size())
                : last.occupancy.front().plus(occupancy.front(), run.fullCount());
        int back = occupancy.firstReturn();
        boolean undisturbed = begin.isZero()
                && backlog == null
                && (back == Stage.START || range.compare(alone.start(back), issuing) >= 0);
        return undisturbed ? alone : Pass.among(new Others(null, back, issuing), full, begin, backlog, range);
    }

    private Pass nextToLast(Pass first, @Nullable Rounds rounds) {
        Line index = run.fullCount().plus(-1);
        Line windows = windowsBefore(1, rounds);
        return behind(first, index, afterHold(rounds, index, windows), earliest(first, rounds, index, windows));
    }

    private Pass behind(Pass first, Line count, @Nullable Ahead alsoAhead, Path earliest) {
        Others others = new Others(new Ahead(first, Path.ZERO, count, alsoAhead), Stage.START, Path.ZERO);
        return Pass.among(others, full, earliest, null, range);
    }

    /** The turns may also come after the round in which the first fragment was held up. */
    private @Nullable Ahead afterHold(@Nullable Rounds rounds, Line index, Line windows) {
        return rounds == null || !rounds.held() || windows.isZero()
                ? null
                : new Ahead(rounds.alone(), rounds.firstFreed(), index.plus(-window.size()), null);
    }

    private Rounds rounds(Pass first, Pass alone) {
        Path slowest = occupancy.front().plus(occupancy.back());
        for (int i = 1; i <= window.freedAt(); i++) {
            Path turn = full.turnAt(i);
            slowest = turn == null ? slowest : range.later(slowest, turn);
        }
        Path round = alone.end(window.freedAt());
        Path freed = first.end(window.freedAt());
        boolean held = range.compare(freed, begin.plus(round)) > 0;
        boolean windowBinds = range.compare(round, slowest.times(window.size())) > 0;
        return new Rounds(freed, alone, round, slowest, held, windowBinds ? Integer.MAX_VALUE : held ? 2 : 1);
    }

    private Line windowsBefore(int back, @Nullable Rounds rounds) {
        return rounds == null ? Line.ZERO : run.windowsBefore(back, window.size(), rounds.most(), range);
    }

    /** When the window lets the fragment with this index begin, given the whole windows before it. */
    private Path earliest(Pass first, @Nullable Rounds rounds, Line index, Line windows) {
        if (rounds == null || windows.isZero()) {
            return begin;
        }
        int size = window.size();
        Path once = rounds.held()
                ? onceAfterHold(first, rounds, index.plus(-size))
                : after(rounds.firstFreed(), rounds.turn(), index.plus(-size));
        if (windows.is(1)) {
            return once;
        }
        Line left = windows.isConstant() ? index.plus(-windows.fixed() * size) : Line.of((size - 1) / 2.0);
        return range.later(
                once, after(rounds.firstFreed().plus(rounds.round(), windows.plus(-1)), rounds.turn(), left));
    }

    private Path onceAfterHold(Pass first, Rounds rounds, Line left) {
        return range.later(
                behind(first, left, null, begin).end(window.freedAt()),
                after(rounds.firstFreed(), occupancy.front().plus(occupancy.back()), left));
    }

    /** Where a slope stands for the count of fragments, the turns that are left can be a fraction below none. */
    private Path after(Path moment, Path turn, Line count) {
        long size = range.sizeBytes();
        return count.at(size) >= 0
                ? moment.plus(turn, count)
                : moment.since(Path.ZERO.plus(turn, count.times(-1)), size);
    }
}
