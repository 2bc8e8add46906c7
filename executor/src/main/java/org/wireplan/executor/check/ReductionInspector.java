package org.wireplan.executor.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Place;

/** For atomics and accumulates: one origin's operands, and a result buffer for each of its operations in flight. */
final class ReductionInspector implements Inspector {
    private static final Place OPERAND = Place.user(Role.ORIGIN);

    private final OffHeap memory;
    private final Findings findings;
    private final Operation op;
    private final SharedWords words;
    private final List<UserBuffer> sources = new ArrayList<>(2);
    private final Map<OperationRun, UserBuffer> results = new LinkedHashMap<>();

    ReductionInspector(OffHeap memory, Findings findings, Operation op, SharedWords words) {
        this.memory = memory;
        this.findings = findings;
        this.op = op;
        this.words = words;
        words.join();
        sources.add(new UserBuffer(memory, findings, op, OPERAND).holding(words.operands));
        if (op.compares()) {
            sources.add(new UserBuffer(memory, findings, op, OPERAND.holding(Place.Content.COMPARE))
                    .holding(words.initial));
        }
    }

    @Override
    public void equip(OperationRun run) {
        run.put(words.window.region);
        sources.forEach(source -> run.put(source.region));
        if (op.kind().fetches()) {
            UserBuffer result = new UserBuffer(memory, findings, op, OPERAND.holding(Place.Content.RESULT)).empty();
            results.put(run, result);
            run.put(result.region);
        }
    }

    @Override
    public void issued(boolean last) {
        words.issued(last);
    }

    @Override
    public void reuseSource(long from, long to) {
        for (UserBuffer source : sources) {
            source.reuse(from, to);
        }
    }

    @Override
    public void delivered() {
        words.delivered();
    }

    @Override
    public void complete(OperationRun run) {
        words.complete();
        UserBuffer result = results.get(run);
        if (result != null) {
            words.fetched(result);
        }
    }

    @Override
    public long finish(boolean aborted) {
        results.values().forEach(UserBuffer::expectNothingOutsideBlocks);
        return words.finish(aborted);
    }
}
