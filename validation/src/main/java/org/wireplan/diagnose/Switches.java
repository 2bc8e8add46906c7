package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.wireplan.diagnose.Diagnosis.Finding;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.policy.ucx.UcxKnobs;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Schedule;

/** Which protocol carries each size as thresholds move, by the library's rules and by what the curves show. */
final class Switches {
    private static final List<Library> OWNERS = List.of(Library.LIBFABRIC, Library.MPICH, Library.OPEN_MPI);
    private static final List<Integer> OCTAVES = List.of(1, 2, 3, -1, -2, -3, -4, -5, -6);

    private final Runs runs;
    private final Observation seen;
    private final List<HardwareProfile> machines;
    private final List<Remedy> remedies;

    Switches(Runs runs, List<HardwareProfile> machines) {
        this.runs = runs;
        this.seen = runs.sample();
        this.machines = machines;
        this.remedies = runs.defaults().values().stream()
                .flatMap(finding ->
                        Remedies.of(
                                Lever.SWITCH,
                                finding.observation(),
                                remedy -> remedy.fixed().isEmpty())
                                .stream())
                .distinct()
                .toList();
    }

    /** Moves of one threshold by whole octaves, from each cliff at which the rules have it switch. */
    List<Map<String, String>> candidates() {
        List<Map<String, String>> moves = new ArrayList<>();
        runs.defaults()
                .forEach((timed, finding) -> finding.cliffs().stream()
                        .filter(cliff ->
                                cliff.cause() == Cause.SWITCH_TOO_EARLY || cliff.cause() == Cause.SWITCH_TOO_LATE)
                        .forEach(cliff -> remedies.forEach(remedy -> OCTAVES.stream()
                                .filter(octaves -> (octaves < 0) == cliff.falls())
                                .forEach(octaves -> {
                                    long edge = Long.highestOneBit(cliff.above().sizeBytes());
                                    Map<String, String> move = Map.of(
                                            remedy.knob().name(),
                                            Long.toString(remedy.value()
                                                    .applyAsLong(Math.max(
                                                            1, octaves > 0 ? edge << octaves : edge >> -octaves))));
                                    if (removes(move, timed, cliff)) {
                                        moves.add(move);
                                    }
                                }))));
        return moves;
    }

    private boolean removes(Map<String, String> move, Experiment timed, Cliff cliff) {
        long below = cliff.below().sizeBytes();
        long above = cliff.above().sizeBytes();
        return protocols(Map.of(), move.keySet(), timed)
                .filter(before -> !before.apply(below).equals(before.apply(above)))
                .flatMap(before -> protocols(move, move.keySet(), timed)
                        .filter(after -> !after.apply(cliff.falls() ? below : above)
                                .equals(before.apply(cliff.falls() ? below : above))))
                .isPresent();
    }

    /** The protocol at each size under some settings. Empty unless the {@code varied} knobs are thresholds whose rules are known. */
    Optional<LongFunction<String>> protocols(Map<String, String> settings, Set<String> varied, Experiment timed) {
        List<Knob<?>> knobs = remedies.stream()
                .<Knob<?>>map(Remedy::knob)
                .filter(knob -> varied.contains(knob.name()))
                .distinct()
                .toList();
        if (knobs.size() < varied.size() || timed.op() != OperationKind.SEND || timed.blocks() != null) {
            return Optional.empty();
        }
        if (knobs.equals(List.of(UcxKnobs.RNDV_THRESH))) {
            return ucxSwitch(runs.with(settings), timed).map(from -> size -> size < from ? "eager" : "rendezvous");
        }
        Operation shape = Operation.of(timed.op(), 1)
                .withGoal(timed.goal())
                .withMemory(timed.originMemory(), timed.targetMemory())
                .withPeer(seen.sharesMemory() ? Peer.NODE : Peer.REMOTE);
        return OWNERS.stream()
                .filter(library -> library.knobs().containsAll(knobs))
                .findFirst()
                .flatMap(library -> StandIn.policy(library, runs.with(settings)))
                .map(policy -> policy.calledFor(timed.goal()))
                // Between nodes, the variable of one network is no advice while the network is unknown.
                .filter(policy -> seen.sharesMemory()
                        || machines.stream().allMatch(machine -> reads(policy, machine, knobs, shape)))
                .flatMap(policy -> machines.stream()
                        .filter(machine -> reads(policy, machine, knobs, shape))
                        .findFirst()
                        .map(machine -> size -> policy.choose(shape.withSize(size), machine)
                                .schedule()
                                .map(Schedule::protocol)
                                .orElse("none")));
    }

    private static boolean reads(LibraryPolicy policy, HardwareProfile machine, List<Knob<?>> knobs, Operation shape) {
        try {
            return policy.knobsOn(machine).containsAll(knobs)
                    && policy.choose(shape, machine).schedule().isPresent();
        } catch (InputException e) {
            return false;
        }
    }

    /** Left to itself, UCX switches where its own estimates cross, which only its table or a cliff can show. */
    private Optional<Long> ucxSwitch(Map<String, String> variables, Experiment timed) {
        Optional<Finding> baseline = Optional.ofNullable(runs.defaults().get(timed));
        try {
            long set = value(UcxKnobs.RNDV_THRESH, variables)
                    .getOrDefault(seen.peer() == Peer.REMOTE ? "inter" : "intra", -1L);
            boolean blocking =
                    seen.libraries().contains(Library.OPEN_MPI) && timed.goal() != Goal.THROUGHPUT && !timed.onGpu();
            if (set >= 0 || blocking) {
                return Optional.of(set >= 0 ? set : value(UcxKnobs.NBR_THRESH, variables));
            }
        } catch (InputException e) {
            return Optional.empty();
        }
        return baseline.flatMap(finding -> finding.observation().table())
                .flatMap(table -> table.ranges().stream()
                        .filter(range -> range.protocol().contains("rendezvous"))
                        .map(ProtocolTable.Range::fromBytes)
                        .findFirst())
                .or(() -> baseline.stream()
                        .flatMap(finding -> finding.cliffs().stream())
                        .filter(cliff ->
                                cliff.cause() == (cliff.falls() ? Cause.SWITCH_TOO_LATE : Cause.SWITCH_TOO_EARLY))
                        .max(Comparator.comparingDouble(Cliff::factor))
                        .map(cliff -> cliff.above().sizeBytes()));
    }

    private static <T> T value(Knob<T> knob, Map<String, String> variables) {
        return knob.syntax().apply(variables.getOrDefault(knob.name(), knob.defaultValue()));
    }
}
