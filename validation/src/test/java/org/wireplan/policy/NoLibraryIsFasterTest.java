package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.wireplan.audit.StandardMix;
import org.wireplan.cost.CostModel;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Policy;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/** The catalogue holds whatever a library knows about one-sided operations. */
class NoLibraryIsFasterTest {
    private static final int CASES = Integer.getInteger("wireplan.cases", 3000);

    /** A library brings its own buffers and headers, so the planner is given as much. */
    private static final List<String> ROOM = List.of(
            "am.header=0",
            "am.medium_limit=1GiB",
            "am.long_limit=unlimited",
            "host.buffers.size=1GiB",
            "host.buffers.count=65536");

    private static final List<HardwareProfile> MACHINES = Profiles.builtInNames().stream()
            .map(name -> Profiles.load(name).with(ROOM).profile())
            .toList();

    private final Random random = new Random(Long.getLong("wireplan.seed", 1));

    @ParameterizedTest
    @EnumSource(names = {"UCX", "MPICH", "BGQ", "GASNET"})
    void byOverTwoPercentForOneOperation(Library library) {
        assertThat(wins(library, Goal.LATENCY)).isEmpty();
    }

    /** A stream of get-accumulates from scattered operands can be slower than MPICH's; docs/policies.md says by how much. */
    @ParameterizedTest
    @EnumSource(names = {"UCX", "MPICH", "BGQ", "GASNET"})
    void byOverTwoPercentInAStream(Library library) {
        assertThat(wins(library, Goal.THROUGHPUT))
                .allMatch(op -> library == Library.MPICH
                        && op.kind() == OperationKind.GET_ACCUMULATE
                        && !op.origin().equals(End.PLAIN));
    }

    @Test
    void orOnTheAccumulateThatMpichReadsFromItsTarget() {
        Operation face = Operation.of(OperationKind.ACCUMULATE, 128_000)
                .withDatatype(Datatype.DOUBLE)
                .withTargetLayout(Layout.parse("subarray:2000x2000:40x400", 8));
        Plan plan = Planner.on(Profiles.load("slingshot-11")
                        .with(List.of("host.per_message=600ns"))
                        .profile())
                .with(Library.MPICH.policy())
                .plan(face);

        assertThat(plan.fastest().orElseThrow().protocol()).isEqualTo("emulation/target-reduce");
    }

    private List<Operation> wins(Library library, Goal goal) {
        List<Operation> wins = new ArrayList<>();
        for (int carried = 0; carried < CASES / (goal == Goal.THROUGHPUT ? 4 : 1); ) {
            Planner planner = Planner.on(MACHINES.get(random.nextInt(MACHINES.size())));
            // Only MPICH keeps accumulates in order.
            Operation op =
                    operation().withGoal(goal).withOrdering(library == Library.MPICH ? AccessOrder.ALL : Set.of());
            Policy.Choice choice = library.policy().choose(op, planner.machine());
            if (choice.schedule().isPresent()) {
                carried++;
                double theirs = CostModel.price(op, choice.schedule().get(), planner.machine())
                        .timeNanos();
                if (planner.best(op).orElseThrow().timeNanos() > 1.02 * theirs) {
                    wins.add(op);
                }
            }
        }
        return wins;
    }

    private Operation operation() {
        List<OperationKind> kinds =
                StandardMix.KINDS.stream().filter(OperationKind::isOneSided).toList();
        OperationKind kind = kinds.get(random.nextInt(kinds.size()));
        Operation op = Operation.of(kind, 8);
        op = kind.reduces() && kind != OperationKind.CSWAP && random.nextInt(3) == 0
                ? op.withDatatype(Datatype.DOUBLE)
                : op;
        if (kind.isSingleElement()) {
            return op;
        }
        op = random.nextInt(3) == 0 && kind != OperationKind.MEMSET ? op.withOriginLayout(strided()) : op;
        op = random.nextInt(3) == 0 ? op.withTargetLayout(strided()) : op;
        return op.withSize(words(19));
    }

    private Layout strided() {
        long block = words(12);
        return Layout.strided(block, 2 * block);
    }

    private long words(int mostBits) {
        return 8 * (long) Math.pow(2, random.nextDouble() * mostBits);
    }
}
