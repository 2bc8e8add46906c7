package org.wireplan.cost;

import java.util.List;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** A machine whose times can be added up by hand, and two flows to price on it. */
public final class RoundMachine {
    private static final TextFile PROFILE = new TextFile("round.yaml", """
        link: {latency: 1000 ns, bandwidth: 10 GB/s, mtu: 1000}
        nic: {post: 100 ns, poll: 50 ns, gap: 20 ns, fetch: 300 ns, queue_depth: 1000}
        host: {copy: {bandwidth: 5 GB/s}}
        am: {handler: 200 ns, medium_limit: 8 KiB}
        """);
    private static final Place BOUNCE = Place.bounce(Role.ORIGIN);

    /** Posted, fetched, sent, acknowledged and polled: 2,450 ns, and 0.1 ns for each byte. */
    public static final Flow WRITE =
            Step.write(Place.user(Role.ORIGIN), Place.user(Role.TARGET)).reaching(Milestone.values());

    /** The same after a copy, which takes 0.2 ns for each byte. */
    public static final Flow PACK_AND_WRITE = new Step(
                    Role.ORIGIN, new Action.Copy(Place.user(Role.ORIGIN), BOUNCE, Mover.CPU))
            .then(Step.write(BOUNCE, Place.user(Role.TARGET)).reaching(Milestone.values()));

    private RoundMachine() {}

    public static Operation put(long bytes) {
        return Operation.of(OperationKind.PUT, bytes);
    }

    public static Durations durations(Operation op, String... changes) {
        return new Durations(
                op, Profiles.read(PROFILE).with(List.of(changes)).profile(), new ValidRange(op.sizeBytes()));
    }
}
