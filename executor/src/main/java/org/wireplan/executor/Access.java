package org.wireplan.executor;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.interpreter.Connection;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.executor.memory.Region;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Place.Content;
import org.wireplan.units.Sizes;

/**
 * A one-sided operation on particular buffers, for a {@link Rank} to start any number of times. The owner of
 * {@code window} is the target. Each factory throws an {@link InputException} for buffers that do not go together.
 */
public final class Access {
    final Buffer window;
    /** Without its peer. */
    final Operation op;

    private final Map<Content, Buffer> local = new EnumMap<>(Content.class);
    private final byte fillValue;
    private Runnable signal = () -> {};
    private @Nullable Binding binding;

    /** How one origin carries it out. */
    record Binding(Rank origin, Connection route, List<Region> regions, byte fillValue) {
        OperationRun lend(OperationRun.Owner owner) {
            OperationRun run = route.lend(owner, true);
            run.fillWith(fillValue);
            for (Region region : regions) {
                run.put(region);
            }
            return run;
        }
    }

    private Access(Operation shape, Buffer window, Map<Content, Buffer> local, byte fillValue) {
        this.window = window;
        this.local.putAll(local);
        this.fillValue = fillValue;
        this.local.forEach(this::check);
        Buffer data = local.get(Content.DATA);
        Buffer result = local.get(Content.RESULT);
        Operation placed = shape.withSize(window.sizeBytes()).withTarget(window.end);
        placed = data == null ? placed : placed.withOrigin(data.end);
        op = (result == null ? placed : placed.withResultMemory(result.end.memory())).checked();
    }

    public static Access put(Buffer source, Buffer window) {
        return new Access(Operation.of(OperationKind.PUT, 0), window, Map.of(Content.DATA, source), (byte) 0);
    }

    /** A put that then stores {@code value} into the first word of {@code flag}, a host buffer of the same target. */
    public static Access putSignal(Buffer source, Buffer window, Buffer flag, long value) {
        if (flag.owner != window.owner || flag.extentBytes < Long.BYTES || flag.end.memory() != Memory.HOST) {
            throw new InputException("The flag must be a word of the target's host memory.");
        }
        Access access =
                new Access(Operation.of(OperationKind.PUT_SIGNAL, 0), window, Map.of(Content.DATA, source), (byte) 0);
        access.signal = () -> flag.putLong(0, value);
        return access;
    }

    public static Access get(Buffer window, Buffer destination) {
        return new Access(Operation.of(OperationKind.GET, 0), window, Map.of(Content.DATA, destination), (byte) 0);
    }

    public static Access memset(Buffer window, byte value) {
        return new Access(Operation.of(OperationKind.MEMSET, 0), window, Map.of(), value);
    }

    /** An atomic if the window is one element, and otherwise an accumulate. */
    public static Access accumulate(Buffer operand, Buffer window, Datatype type, AtomicOp op) {
        OperationKind kind = window.sizeBytes() == type.bytes() ? OperationKind.ATOMIC : OperationKind.ACCUMULATE;
        return new Access(reduction(kind, type, op), window, Map.of(Content.DATA, operand), (byte) 0);
    }

    /** The same, and the old elements come back. */
    public static Access getAccumulate(Buffer operand, Buffer window, Buffer result, Datatype type, AtomicOp op) {
        OperationKind kind =
                window.sizeBytes() == type.bytes() ? OperationKind.FETCH_ATOMIC : OperationKind.GET_ACCUMULATE;
        return new Access(
                reduction(kind, type, op), window, Map.of(Content.DATA, operand, Content.RESULT, result), (byte) 0);
    }

    public static Access compareAndSwap(Buffer operand, Buffer compare, Buffer window, Buffer result, Datatype type) {
        if (compare.end.memory() != operand.end.memory()) {
            throw new InputException("The compare value must lie in the same kind of memory as the operand.");
        }
        return new Access(
                reduction(OperationKind.CSWAP, type, AtomicOp.CSWAP),
                window,
                Map.of(Content.DATA, operand, Content.COMPARE, compare, Content.RESULT, result),
                (byte) 0);
    }

    private static Operation reduction(OperationKind kind, Datatype type, AtomicOp op) {
        return Operation.of(kind, 0).withDatatype(type).withAtomicOp(op);
    }

    private void check(Content content, Buffer buffer) {
        Place place = Place.user(Role.ORIGIN).holding(content);
        if (buffer.sizeBytes() != window.sizeBytes()) {
            throw new InputException("The " + place + " holds " + Sizes.format(buffer.sizeBytes()) + ", but the window "
                    + Sizes.format(window.sizeBytes()) + ". Slice the larger one.");
        }
        if (content != Content.DATA && !buffer.isContiguous()) {
            throw new InputException("The " + place + " must be contiguous.");
        }
    }

    void signal() {
        signal.run();
    }

    /** The last binding is kept, as an access is mostly started again and again by one rank. */
    Binding bindTo(Rank origin) {
        if (binding == null || binding.origin != origin) {
            binding = newBinding(origin);
        }
        return binding;
    }

    private Binding newBinding(Rank origin) {
        local.values().forEach(origin::checkOwns);
        if (window.owner.cluster != origin.cluster) {
            throw new InputException("The window belongs to another cluster.");
        }
        Connection route = origin.cluster.routes.route(op, origin.number(), window.owner.number());
        Operation planned = route.program.costs.op;
        List<Region> regions = new ArrayList<>();
        regions.add(window.region(Place.user(Role.TARGET), planned));
        local.forEach((content, buffer) ->
                regions.add(buffer.region(Place.user(Role.ORIGIN).holding(content), planned)));
        return new Binding(origin, route, regions, fillValue);
    }
}
