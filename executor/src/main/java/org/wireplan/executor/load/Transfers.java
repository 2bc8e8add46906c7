package org.wireplan.executor.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.collective.Instruction;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.Shape;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.interpreter.Connections;
import org.wireplan.executor.interpreter.Program;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Schedule;

/** A collective's sends, copies and sums, each made ready once and run between the ranks' own buffers. */
public final class Transfers {
    /** {@code awaitsMatch}: it leaves the receive's buffer alone until that is posted. */
    record Kind(Program program, boolean awaitsMatch, double libraryBytes, Connections connections) {}

    private final Bench bench;
    private final Fabric fabric;
    private final HardwareProfile machine;
    final Operation op;
    final List<Pattern> patterns;
    private final Collective flow;
    private final Map<Shape, Kind> kinds = new HashMap<>();

    /** Memory for messages that start before their receive, by its size. */
    private final Map<Long, Deque<Long>> spare = new HashMap<>();

    public Transfers(Bench bench, Fabric fabric, HardwareProfile machine, Operation op, Collective flow) {
        this.patterns = flow.patterns(op);
        this.bench = bench;
        this.fabric = fabric;
        this.machine = machine;
        this.op = op;
        this.flow = flow;
    }

    Kind kind(int rank, Instruction.Transfer transfer) {
        Shape shape = Shape.of(transfer, rank, op.conditions().ranksPerNode());
        Kind known = kinds.get(shape);
        return known != null ? known : kinds.computeIfAbsent(shape, this::newKind);
    }

    private Kind newKind(Shape shape) {
        Operation each = shape.within(op);
        Schedule schedule = flow.transfers().apply(each);
        Program program = new Program(
                new Costs(machine, each, schedule),
                schedule.flow(),
                bench.memory,
                bench.tally,
                bench.findings.checksBytes);
        return new Kind(program, program.awaitsMatch(), program.libraryBytes(), new Connections(program));
    }

    Port port(int rank) {
        return fabric.port(rank);
    }

    void copy(long from, long to, long bytes) {
        bench.memory.copy(from, to, bytes);
    }

    long borrow(long bytes) {
        Long address = spareFor(bytes).poll();
        return address != null ? address : bench.memory.allocate(room(bytes));
    }

    void giveBack(long address, long bytes) {
        spareFor(bytes).add(address);
    }

    private Deque<Long> spareFor(long bytes) {
        return spare.computeIfAbsent(room(bytes), first -> new ArrayDeque<>());
    }

    /** Whole words, which is also what one allocation takes. */
    private static long room(long bytes) {
        return (bytes + Long.BYTES) & -Long.BYTES;
    }
}
