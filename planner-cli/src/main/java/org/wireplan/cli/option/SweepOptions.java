package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.wireplan.audit.Demand;
import org.wireplan.audit.StandardMix;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The operations that {@code audit} and {@code export} weigh: {@code --op}, and the flags that shape each. */
public final class SweepOptions {
    private static final int USUAL_MOST_RANKS = 256;

    @Option(
            names = "--op",
            paramLabel = "OP",
            split = ",",
            description =
                    "Only these operations, with commas between them. Default: all but barrier and the collectives.")
    private List<OperationKind> kinds = new ArrayList<>();

    @Mixin
    private OperationOptions shape = new OperationOptions();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    /** The collectives that {@code --op} names, each for every count of ranks and with no size yet. */
    public List<Operation> collectives() {
        List<OperationKind> named = kinds.stream()
                .filter(OperationKind::isCollective)
                .distinct()
                .sorted()
                .toList();
        if (!named.isEmpty() && (workload.isGiven() || kinds.stream().anyMatch(kind -> !kind.isCollective()))) {
            throw new InputException(
                    workload.isGiven()
                            ? "--workload describes its own operations, so it cannot go with " + named.get(0) + "."
                            : "--op: a collective is tuned by its algorithm and the other operations by variables, so name them apart.");
        }
        return named.stream()
                .flatMap(kind -> shape.collectives(kind, CollectiveTables.rankCounts(USUAL_MOST_RANKS)).stream())
                .toList();
    }

    /** Without {@code --op}, kinds that the flags do not suit are left out: a put has no late receive. */
    public List<Operation> shapes(List<OperationKind> usual) {
        if (workload.isGiven()) {
            throw new InputException("A C header holds tables over every size, so it cannot go with --workload.");
        }
        List<Operation> shapes = new ArrayList<>();
        List<InputException> refusals = new ArrayList<>();
        for (OperationKind kind : kinds.isEmpty()
                ? shape.suiting(usual)
                : kinds.stream().distinct().toList()) {
            try {
                shapes.add(shape.shape(kind).checked());
            } catch (InputException e) {
                refusals.add(e);
            }
        }
        if (shapes.isEmpty() || (!kinds.isEmpty() && !refusals.isEmpty())) {
            throw refusals.get(0);
        }
        return shapes;
    }

    /** As {@link #demands}. On a calibrated profile they are for the goals and the peer that were measured, unless flags say. */
    public List<Demand> measuredDemands(HardwareProfile profile, Terminal terminal) {
        FitRecord fit = profile.transferFit();
        if (fit == null || workload.isGiven()) {
            return demands(profile, terminal);
        }
        Predicate<String> typed = flag -> terminal.arguments().stream().anyMatch(word -> word.matches(flag + "(=.*)?"));
        List<Operation> measured = shapes(StandardMix.KINDS).stream()
                .flatMap(asked -> fit.covered().stream()
                        .filter(range -> range.op() == asked.kind())
                        .map(range -> asked.withGoal(typed.test("--goal") ? asked.goal() : range.goal())
                                .withPeer(typed.test("--peer") ? asked.peer() : range.peer())))
                .distinct()
                .toList();
        return measured.isEmpty() ? demands(profile, terminal) : StandardMix.of(measured, profile);
    }

    public List<Demand> demands(HardwareProfile profile, Terminal terminal) {
        if (!workload.isGiven()) {
            return StandardMix.of(shapes(StandardMix.KINDS), profile);
        }
        Workload mix = workload.get(terminal, kinds, shape);
        mix.notes().forEach(terminal::note);
        return Demand.of(mix, profile);
    }
}
