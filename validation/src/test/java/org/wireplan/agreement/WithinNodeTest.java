package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.validate.Trial;

class WithinNodeTest {
    private static final List<String> COPIES = List.of(
            "node.bounce.bandwidth=10GB/s",
            "node.kernel_copy.call=1us",
            "node.kernel_copy.bandwidth=8GB/s",
            "node.attach.fixed=2us",
            "node.attach.bandwidth=20GB/s");
    private static final ProfileDocument NODE = Profiles.load("ib-edr").with(COPIES);
    private static final Operation GET =
            Operation.of(OperationKind.GET, 1 << 20).withPeer(Peer.NODE);

    @Test
    void aKernelCopyIsOneCallAndItsBytes() {
        assertThat(Planner.on(NODE.profile())
                        .forcing("local/kernel-copy")
                        .plan(GET)
                        .best()
                        .orElseThrow()
                        .timeNanos())
                .isCloseTo(1000 + (1 << 20) / 8.0, within(1e-6));
    }

    @Test
    void whatTheNicCanDoChangesNothingWithinANode() {
        Function<ProfileDocument, List<String>> ranking =
                document -> Planner.on(document.profile()).plan(GET).candidates().stream()
                        .map(each -> each.protocol() + each.timeNanos())
                        .toList();

        assertThat(ranking.apply(NODE.with(List.of("nic.read=false", "nic.write=false"))))
                .isEqualTo(ranking.apply(NODE))
                .noneMatch(each -> each.startsWith("zcopy"));
    }

    @Test
    void aLibrarysSingleCopyIsTheKernels() {
        HardwareProfile machine = NODE.without("node.attach").profile();
        Operation send = Operation.of(OperationKind.SEND, 1 << 20).withPeer(Peer.NODE);
        Candidate rget = Planner.on(machine)
                .with(Library.OPEN_MPI.policy().with("OMPI_MCA_pml", "ob1"))
                .plan(send)
                .best()
                .orElseThrow();

        assertThat(rget.timeNanos()).isBetween(1000 + (1 << 20) / 8.0, 2000 + (1 << 20) / 8.0);
        assertThat(Executor.run(send, rget.schedule(), machine).timeNanos())
                .isCloseTo(rget.timeNanos(), withinPercentage(1));
    }

    @Test
    void everyCandidateDeliversItsBytesInAboutThePredictedTime() {
        List<Trial> trials = new ArrayList<>();
        for (long seed = 1; seed <= Integer.getInteger("wireplan.machines", 30); seed++) {
            HardwareProfile machine = RandomMachines.of(seed)
                    .with(List.of("node.latency=90ns", "node.bandwidth=12GB/s"))
                    .with(COPIES)
                    .profile();
            RandomOperations operations = new RandomOperations(seed, machine);
            for (int i = 0; i < 16; i++) {
                Operation op = operations.next().withPeer(Peer.NODE);
                List<Candidate> candidates =
                        new ArrayList<>(Planner.on(machine).plan(op).candidates());
                Stream.of(Library.UCX, Library.OPEN_MPI, Library.MPICH)
                        .filter(library -> op.kind() == OperationKind.SEND)
                        .forEach(library -> Planner.on(machine)
                                .with(library.policy())
                                .plan(op)
                                .best()
                                .ifPresent(candidates::add));
                for (Candidate candidate : candidates) {
                    Execution execution = Executor.run(op, candidate.schedule(), machine);
                    assertThat(execution.problems())
                            .as("machine %d, operation %d, %s", seed, i, candidate.protocol())
                            .isEmpty();
                    trials.add(Trial.of(op, candidate, execution));
                }
            }
        }

        assertThat(trials.stream().map(Trial::protocol))
                .contains(
                        "local/bounce",
                        "local/kernel-copy",
                        "local/attach",
                        "local/rendezvous-bounce",
                        "local/rendezvous-attach");
        assertThat(Errors.of(trials).median()).isLessThanOrEqualTo(0.01);
        assertThat(Errors.misses(trials)).isLessThanOrEqualTo(trials.size() / 100);
    }
}
