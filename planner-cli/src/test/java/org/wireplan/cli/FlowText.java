package org.wireplan.cli;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.words.Words;

/** A flow on one line. {@code O} is the origin and {@code T} the target, and a step's marks stand in brackets. */
final class FlowText {
    private FlowText() {}

    static String of(Flow flow) {
        if (flow instanceof Then then) {
            return of(then.first()) + " -" + Words.of(then.until()) + "-> " + of(then.next());
        }
        if (flow instanceof Step step) {
            return step.who().name().charAt(0) + ":" + action(step.action())
                    + step.marks().stream()
                            .map(mark -> "[" + Words.of(mark.milestone()) + "@" + Words.of(mark.moment()) + "]")
                            .collect(joining());
        }
        if (flow instanceof Collective barrier) {
            return "rounds(" + barrier.variant().algorithm() + ") { " + of(barrier.message()) + " }";
        }
        return name(flow) + settings(flow) + " { " + of(((Enclosing) flow).body()) + " }";
    }

    private static String settings(Flow flow) {
        if (flow instanceof Pipeline pipeline) {
            Cut cut = pipeline.cut();
            return "(" + most(cut.maxBytes()) + " B, " + most(cut.originBlocks()) + "/" + most(cut.targetBlocks())
                    + " blocks, window " + (pipeline.window() == Pipeline.OPEN ? "any" : pipeline.window()) + ")";
        } else if (flow instanceof Striped striped) {
            return striped.shares().toString();
        } else if (flow instanceof Part part) {
            return "(" + part.fromByte() + " to " + most(part.toByte()) + ")";
        } else if (flow instanceof Description description) {
            return "(" + description.bytes() + " B)";
        }
        return "";
    }

    private static String action(Action action) {
        String detail = "";
        if (action instanceof Action.Register register) {
            detail = place(register.place()) + (register.cached() ? ", cached" : "");
        } else if (action instanceof Action.Copy copy) {
            detail = between(copy.from(), copy.to()) + " by " + Words.of(copy.mover());
        } else if (action instanceof Action.Fill fill) {
            detail = place(fill.to()) + " by " + Words.of(fill.mover());
        } else if (action instanceof Action.Reduce reduce) {
            detail = between(reduce.operand(), reduce.into()) + " by " + Words.of(reduce.mover());
        } else if (action instanceof Action.Write write) {
            detail = between(write.from(), write.to()) + (write.immediate() ? " + flag" : "");
        } else if (action instanceof Action.Read read) {
            detail = between(read.from(), read.to());
        } else if (action instanceof Action.Atomic atomic) {
            detail = place(atomic.operand()) + (atomic.inline() ? " inline" : "");
        } else if (action instanceof Action.Message message) {
            Action.Cargo cargo = message.cargo();
            detail = message.headerBytes() + " B" + (message.addressed() ? " + addresses" : "")
                    + (cargo == null ? "" : " + " + between(cargo.from(), cargo.to()));
        }
        return name(action) + "(" + detail + ")";
    }

    private static String between(Place from, Place to) {
        return place(from) + ">" + place(to);
    }

    private static String place(Place place) {
        return place.role().name().charAt(0) + "." + Words.of(place.buffer())
                + (place.content() == Place.Content.DATA ? "" : "." + Words.of(place.content()));
    }

    private static String most(long limit) {
        return limit >= Cut.ANY ? "any" : Long.toString(limit);
    }

    private static String name(Object node) {
        return node.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
