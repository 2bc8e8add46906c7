package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;
import org.wireplan.tune.ScratchDirectory.Outcome;

/** Times an MPI's sends with {@code transfers.c}. UCX prints its own protocols; those of any other layer follow from its rules. */
final class MpiTransfers implements Benchmark {
    static final String NAME = "transfers";
    private static final Pattern PML = Pattern.compile("select: component (ob1|cm|ucx) selected");
    private static final Pattern PROVIDER =
            Pattern.compile("(?:libfabric provider|mtl:ofi:prov(?:ider)?): *+([\\w;]++)");
    private static final Settings TABLES =
            Settings.of("UCX_PROTO_INFO", "y").with("UCX_LOG_FILE", "stdout").with("UCX_WARN_UNUSED_ENV_VARS", "n");
    private static final Settings LAYERS = Settings.of("OMPI_MCA_pml_base_verbose", "10")
            .with("OMPI_MCA_mtl_base_verbose", "1")
            .with("MPIR_CVAR_DEBUG_SUMMARY", "1");

    private final MpiProgram program;
    private final List<String> notes = new ArrayList<>();
    private boolean started;

    /** Null where UCX carries the sends. */
    private @Nullable SendRules rules;

    MpiTransfers(TuneRequest request, Rig rig, ScratchDirectory scratch) throws InterruptedException {
        program = new MpiProgram(NAME, request.scenario().library(), request.transport(), rig, scratch);
    }

    @Override
    public Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos)
            throws InterruptedException {
        if (rules != null && shapes.isEmpty() && scenario.op() == OperationKind.SEND) {
            return new Run(
                    Optional.of(rules.table(settings, scenario.goal())), Map.of(), new Outcome(List.of(), true, true));
        }
        Outcome outcome = program.run(
                scenario,
                (rules == null ? TABLES : Settings.DEFAULTS)
                        .with(started ? Map.of() : LAYERS.variables())
                        .with(settings.variables()),
                shapes,
                limitNanos);
        Optional<ProtocolRanges> printed = PerftestOutput.table(outcome.lines(), scenario);
        if (!started && outcome.succeeded()) {
            started = true;
            // MPICH sets UCX up even where its own shared memory carries every send.
            boolean bypassed = scenario.library() == Library.MPICH
                    && program.placement().sharesANode(program.commands().rig())
                    && !stack().variables().containsKey("MPIR_CVAR_NOLOCAL");
            rules = printed.isPresent() && !bypassed ? null : rules(outcome, scenario.library());
        }
        Optional<ProtocolRanges> table = !started
                ? Optional.empty()
                : scenario.op() != OperationKind.SEND
                        ? printed.or(() -> Optional.of(ProtocolRanges.of(Map.of(0L, "as by " + settings.label())))
                                .filter(any -> outcome.succeeded()))
                        : rules == null ? printed : Optional.of(rules.table(settings, scenario.goal()));
        return new Run(table, MpiProgram.times(outcome, shapes), outcome);
    }

    @Override
    public List<SearchSpace.Forcing> forcings(Scenario scenario) {
        return rules == null ? Benchmark.super.forcings(scenario) : rules.forcings(scenario.goal());
    }

    @Override
    public List<String> hosts() {
        return program.placement().hosts();
    }

    @Override
    public List<String> notes() {
        return Stream.concat(program.placement().notes(program.commands().rig()).stream(), notes.stream())
                .toList();
    }

    private Settings stack() {
        return program.commands()
                .rig()
                .inherited()
                .with(program.commands().path().variables());
    }

    private SendRules rules(Outcome outcome, Library library) {
        Rig rig = program.commands().rig();
        Optional<String> pml = said(PML, outcome);
        if (pml.isPresent() != (library == Library.OPEN_MPI)
                && (pml.isPresent() || outcome.lines().stream().anyMatch(line -> line.contains("MPICH")))) {
            throw new InputException(
                    program.commands().mpicc() + " is not that of " + library + ". Name the right one with --mpicc.");
        }
        Settings stack = stack();
        stack = pml.isPresent() ? stack.with("OMPI_MCA_pml", pml.get()) : stack;
        stack = stack.with(said(PROVIDER, outcome)
                .map(provider -> Map.of("FI_PROVIDER", provider))
                .orElse(Map.of()));
        SendRules found = new SendRules(library, stack, program.placement().sharesANode(rig));
        if (!found.areKnown()) {
            notes.add(
                    "Wireplan knows no threshold of the layer that carries these sends. UCX before 1.16 does not say which protocols it uses.");
        }
        return found;
    }

    private static Optional<String> said(Pattern pattern, Outcome outcome) {
        return outcome.lines().stream()
                .map(pattern::matcher)
                .filter(Matcher::find)
                .findFirst()
                .map(match -> match.group(1));
    }
}
