package org.wireplan.calibrate;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.CostModel;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Registration;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;

/** Asks the cost model how long a measured point should take. */
final class Pricing {
    /** {@code schedule} is null for a step of the CPU by itself. */
    record Priced(String protocol, double nanos, @Nullable Schedule schedule) {}

    private Pricing() {}

    /**
     * By the protocol that the benchmark fixed, or else as {@code plan} chooses. perftest's own rule gives way where
     * this machine cannot follow it.
     *
     * @throws InputException with the reason, if there is no way
     */
    static Priced predict(HardwareProfile machine, Curve curve, long sizeBytes) {
        Experiment experiment = curve.experiment();
        ProtocolTier known = ProtocolTier.knownFor(curve, sizeBytes);
        boolean givesWay = experiment.forced().protocol() == null && !carries(machine, experiment, sizeBytes, known);
        return price(machine, experiment, sizeBytes, givesWay ? ProtocolTier.PLANNERS_CHOICE : known);
    }

    /** @throws InputException with the reason, if the tier cannot carry it */
    static Priced price(HardwareProfile machine, Experiment experiment, long sizeBytes, ProtocolTier tier) {
        Operation op = Setups.operation(experiment, sizeBytes).checked();
        Priced priced = find(machine, experiment, sizeBytes, tier);
        if (priced != null) {
            return priced;
        }
        if (experiment.activity() == Activity.REGISTER) {
            throw new InputException("the profile has no nic.registration.");
        }
        LibraryPolicy policy = experiment.environment().policy();
        if (policy != null) {
            throw new InputException(policy.choose(op, machine).rule() + ".");
        }
        Planner planner = Planner.on(Setups.machine(machine, experiment));
        String wanted = tier.isOpen() ? "" : tier.protocols().get(0);
        String reasons = (tier.isOpen() ? planner : planner.forcing(wanted))
                .plan(op).rejected().stream()
                        .filter(rejection -> rejection.protocol().startsWith(wanted))
                        .limit(2)
                        .map(rejection -> rejection.protocol() + ": " + rejection.reason())
                        .collect(Collectors.joining("; "));
        throw new InputException(reasons + ".");
    }

    /** Infinite where the tier cannot carry it. */
    static double nanos(HardwareProfile machine, Experiment experiment, long sizeBytes, ProtocolTier tier) {
        Priced priced = find(machine, experiment, sizeBytes, tier);
        return priced == null ? Double.POSITIVE_INFINITY : priced.nanos();
    }

    /** Whether {@link #predict} has an answer. */
    static boolean canPredict(HardwareProfile machine, Curve curve, long sizeBytes) {
        Experiment experiment = curve.experiment();
        try {
            Setups.operation(experiment, sizeBytes).checked();
            return carries(machine, experiment, sizeBytes, ProtocolTier.knownFor(curve, sizeBytes))
                    || (experiment.forced().protocol() == null
                            && carries(machine, experiment, sizeBytes, ProtocolTier.PLANNERS_CHOICE));
        } catch (InputException e) {
            return false;
        }
    }

    /** An offer is enough to tell, and pricing a stream is dear. */
    static boolean carries(HardwareProfile machine, Experiment experiment, long sizeBytes, ProtocolTier tier) {
        if (experiment.activity() != Activity.OPERATION || experiment.forced().fragmentBytes() > 0) {
            return find(machine, experiment, sizeBytes, tier) != null;
        }
        Operation op = Setups.operation(experiment, sizeBytes);
        LibraryPolicy policy = experiment.environment().policy();
        if (policy != null) {
            return policy.choose(op, machine).schedule().isPresent();
        }
        HardwareProfile used = Setups.machine(machine, experiment);
        Stream<Protocol> protocols = tier.isOpen()
                ? Catalogue.standard().protocols().stream().filter(protocol -> protocol.concerns(op))
                : tier.protocols().stream().flatMap(name -> named(name, op).stream());
        return protocols.anyMatch(
                protocol -> !protocol.offer(op, used, 0).schedules().isEmpty());
    }

    /** The same schedule on a machine with other costs, which spares choosing it again. */
    static double again(Priced priced, HardwareProfile machine, Experiment experiment, long sizeBytes) {
        Schedule schedule = priced.schedule();
        return schedule == null
                ? nanos(machine, experiment, sizeBytes, ProtocolTier.PLANNERS_CHOICE)
                : CostModel.price(
                                Setups.operation(experiment, sizeBytes), schedule, Setups.machine(machine, experiment))
                        .timeNanos();
    }

    /** Null where the tier cannot carry it. */
    static @Nullable Priced find(HardwareProfile machine, Experiment experiment, long size, ProtocolTier tier) {
        double post = machine.nic().post().at(size);
        Registration pinning = machine.nic().registration();
        return switch (experiment.activity()) {
            case POST -> new Priced("post", post, null);
            case POST_AND_POLL ->
                new Priced("post and poll", post + machine.nic().poll().at(size), null);
            case REGISTER ->
                pinning == null
                        ? null
                        : new Priced(
                                "register",
                                pinning.fixed().at(size)
                                        + size / pinning.bandwidth().at(size),
                                null);
            case COPY -> transfer(machine, experiment, size, ProtocolTier.of("local/copy"));
            case OPERATION -> transfer(Setups.machine(machine, experiment), experiment, size, tier);
        };
    }

    private static @Nullable Priced transfer(
            HardwareProfile machine, Experiment experiment, long sizeBytes, ProtocolTier tier) {
        Operation op = Setups.operation(experiment, sizeBytes);
        LibraryPolicy policy = experiment.environment().policy();
        if (policy != null) {
            return policy.choose(op, machine)
                    .schedule()
                    .map(schedule -> new Priced(
                            schedule.protocol(),
                            CostModel.price(op, schedule, machine).timeNanos(),
                            schedule))
                    .orElse(null);
        }
        long fragment = experiment.forced().fragmentBytes();
        Planner planner = fragment > 0 ? Planner.on(machine).withFragment(fragment) : Planner.on(machine);
        Optional<Candidate> best = tier.isOpen()
                ? planner.best(op)
                : tier.protocols().stream()
                        .flatMap(name -> planner.fastestOf(named(name, op), op).stream())
                        .findFirst();
        return best.map(found -> new Priced(found.protocol(), found.timeNanos(), found.schedule()))
                .orElse(null);
    }

    private static List<Protocol> named(String protocolOrFamily, Operation op) {
        Catalogue catalogue = Catalogue.standard();
        if (protocolOrFamily.contains("/")) {
            Optional<Protocol> protocol = catalogue.find(protocolOrFamily);
            return protocol.isPresent() && protocol.get().concerns(op) ? List.of(protocol.get()) : List.of();
        }
        return catalogue.protocols().stream()
                .filter(protocol -> protocol.concerns(op) && protocol.id().startsWith(protocolOrFamily + "/"))
                .toList();
    }
}
