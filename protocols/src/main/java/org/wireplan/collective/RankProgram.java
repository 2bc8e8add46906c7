package org.wireplan.collective;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What one rank does in a collective. Its instructions are made on demand, a turn at a time. */
public final class RankProgram implements Iterator<Instruction> {
    private final Iterator<Pattern> patterns;
    private final int rank;
    private final Deque<Instruction> made = new ArrayDeque<>();
    private @Nullable Pattern pattern;
    private long turn;
    private long turns;

    public RankProgram(List<Pattern> patterns, int rank) {
        this.patterns = patterns.iterator();
        this.rank = rank;
    }

    @Override
    public boolean hasNext() {
        while (made.isEmpty()) {
            if (pattern != null && turn < turns) {
                pattern.write(rank, turn++, made::add);
            } else if (patterns.hasNext()) {
                pattern = patterns.next();
                turns = pattern.turns(rank);
                turn = 0;
            } else {
                return false;
            }
        }
        return true;
    }

    @Override
    public Instruction next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return made.remove();
    }
}
