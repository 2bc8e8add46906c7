package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.tune.ScratchDirectory.Outcome;

/** Times MPICH's strided puts and gets with {@code strided_rma.c}. */
final class StridedRma implements Benchmark {
    static final String NAME = "strided_rma";
    private static final String NO_OFI =
            "This MPICH was built without the OFI netmod, where " + StridedRmaSearch.DENSITY + " acts.";
    private static final Pattern DENSITY = Pattern.compile("\\bdensity (\\d{1,18})$");

    private final MpiProgram program;
    private boolean lacksOfi;

    StridedRma(TuneRequest request, Rig rig, ScratchDirectory scratch) throws InterruptedException {
        program = new MpiProgram(NAME, request.scenario().library(), request.transport(), rig, scratch);
    }

    @Override
    public Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos)
            throws InterruptedException {
        Outcome outcome = program.run(scenario, settings, shapes, limitNanos);
        lacksOfi |= outcome.lines().stream().anyMatch(line -> line.endsWith("no ofi netmod"));
        if (lacksOfi && program.commands().transport().isPresent()) {
            throw new InputException(
                    NO_OFI + " It cannot use a libfabric provider. Name one built with ch4:ofi, such as"
                            + " conda-forge's, with --mpicc.");
        }
        Optional<ProtocolRanges> table = outcome.lines().stream()
                .map(DENSITY::matcher)
                .filter(Matcher::find)
                .findFirst()
                .map(density -> StridedRmaSearch.table(Long.parseLong(density.group(1))));
        return new Run(table, MpiProgram.times(outcome, shapes), outcome);
    }

    @Override
    public List<String> hosts() {
        return program.placement().hosts();
    }

    @Override
    public List<String> notes() {
        Rig rig = program.commands().rig();
        List<String> notes = new ArrayList<>(program.placement().notes(rig));
        if (lacksOfi) {
            notes.add(NO_OFI);
        } else if (program.placement().sharesANode(rig)
                && program.commands().transport().isEmpty()
                && !rig.environment().containsKey("MPIR_CVAR_NOLOCAL")) {
            notes.add("Two ranks on one node bypass the OFI netmod, where " + StridedRmaSearch.DENSITY
                    + " acts. Name a libfabric provider with --transport, such as shm or tcp.");
        }
        return notes;
    }
}
