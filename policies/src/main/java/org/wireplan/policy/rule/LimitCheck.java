package org.wireplan.policy.rule;

import java.util.List;
import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.units.Sizes;

/** Holds a library's flow against the machine, which its rules may know less about than the profile does. */
public final class LimitCheck {
    private final SizeQuery query;
    private final Nic nic;

    private LimitCheck(SizeQuery query) {
        this.query = query;
        this.nic = query.machine().nic();
    }

    /** Throws a {@link Refusal} if the flow needs something that the machine lacks, or would break one of its limits. */
    public static void check(Pick pick, SizeQuery query) {
        new LimitCheck(query).walk(pick.protocol(), pick.flow(), Cut.bytes(Cut.ANY));
    }

    private void walk(String protocol, Flow flow, Cut cut) {
        if (flow instanceof Then then) {
            walk(protocol, then.first(), cut);
            walk(protocol, then.next(), cut);
        } else if (flow instanceof Pipeline pipeline) {
            walk(protocol, pipeline.body(), pipeline.cut());
        } else if (flow instanceof Part part) {
            walk(protocol, part.body(), Cut.bytes(part.toByte() - part.fromByte()));
        } else if (flow instanceof Striped striped) {
            walk(
                    protocol,
                    striped.body(),
                    Cut.bytes(cut.maxBytes() / striped.shares().size()));
        } else if (flow instanceof Enclosing enclosing) {
            walk(protocol, enclosing.body(), cut);
        } else {
            check(protocol, flow.firstStep().action(), cut);
        }
    }

    private void check(String protocol, Action action, Cut cut) {
        checkGpu(protocol, action.accept(new Needs(protocol)), cut);
        long room = nic.maxMessageBytes() - (action instanceof Action.Message message ? message.headerBytes() : 0);
        if (room < 0 || (!action.reachedByNic().isEmpty() && longest(cut) > room && !query.atMost(room))) {
            throw new Refusal(protocol + " posts more than nic.max_message (" + Sizes.format(nic.maxMessageBytes())
                    + ") at once: the library does not split it, so the transfer would fail");
        }
    }

    private void checkGpu(String protocol, List<Place> places, Cut cut) {
        Gpu gpu = query.machine().gpu();
        for (Place place : places) {
            if (place.memory(query.op()) == Memory.GPU) {
                require(protocol, gpu != null, "a gpu section");
                boolean strided = place.equals(Place.user(place.role()))
                        && blocks(cut, place.role()) > 1
                        && !query.contiguous(place.role());
                require(protocol, !strided || (gpu != null && gpu.copy().perBlock() != null), "gpu.copy.per_block");
            }
        }
    }

    private long longest(Cut cut) {
        long bytes = cut.maxBytes();
        for (Role role : Role.values()) {
            bytes = blocks(cut, role) == 1 ? Math.min(bytes, query.density(role)) : bytes;
        }
        return bytes;
    }

    private static long blocks(Cut cut, Role role) {
        return role == Role.ORIGIN ? cut.originBlocks() : cut.targetBlocks();
    }

    private static void require(String protocol, boolean present, String feature) {
        if (!present) {
            throw new Refusal("the library would use " + protocol + ", which needs " + feature + " in the profile");
        }
    }

    /** Requires the part of the NIC that an action takes, and returns the places that it touches without the NIC. */
    private final class Needs implements Action.Visitor<List<Place>> {
        private final String protocol;

        Needs(String protocol) {
            this.protocol = protocol;
        }

        @Override
        public List<Place> register(Action.Register register) {
            return List.of();
        }

        @Override
        public List<Place> copy(Action.Copy copy) {
            return List.of(copy.from(), copy.to());
        }

        @Override
        public List<Place> fill(Action.Fill fill) {
            return List.of(fill.to());
        }

        @Override
        public List<Place> reduce(Action.Reduce reduce) {
            return List.of(reduce.into());
        }

        @Override
        public List<Place> match(Action.Match match) {
            return List.of();
        }

        @Override
        public List<Place> write(Action.Write write) {
            return byNic(nic.write(), "nic.write");
        }

        @Override
        public List<Place> read(Action.Read read) {
            return byNic(nic.read(), "nic.read");
        }

        @Override
        public List<Place> atomic(Action.Atomic atomic) {
            return byNic(nic.atomics() != null, "a nic.atomics section");
        }

        @Override
        public List<Place> message(Action.Message message) {
            return byNic(query.machine().am() != null, "an am section");
        }

        @Override
        public List<Place> flag(Action.Flag flag) {
            return byNic(!flag.remote() || nic.write(), "nic.write");
        }

        private List<Place> byNic(boolean present, String feature) {
            require(protocol, present, feature);
            return List.of();
        }
    }
}
