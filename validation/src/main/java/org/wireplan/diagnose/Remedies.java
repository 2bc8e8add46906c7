package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.knob.Remedy.Scope;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Observation;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;

/** The knobs that move a lever on the stack that a log shows. */
final class Remedies {
    private Remedies() {}

    /** Where a log shows a library that others run over, an MPI library above it leaves the choice to that one. */
    static List<Remedy> of(Lever lever, Observation seen, Predicate<Remedy> suits) {
        Experiment experiment = seen.experiment();
        Set<Scope> facts = EnumSet.of(
                seen.sharesMemory() ? Scope.NODE : Scope.REMOTE,
                experiment.op() == OperationKind.SEND ? Scope.SEND : Scope.RMA,
                experiment.onGpu() ? Scope.GPU : Scope.HOST);
        if (seen.table().stream()
                .flatMap(table -> table.ranges().stream())
                .anyMatch(range -> range.lanes().matches(".*(_verbs|srd)/.*"))) {
            facts.add(Scope.VERBS_LANE);
        }
        List<Remedy> beneath = new ArrayList<>();
        List<Remedy> above = new ArrayList<>();
        for (Library library : seen.libraries()) {
            library.remedies().stream()
                    .filter(remedy -> remedy.lever() == lever
                            && facts.containsAll(remedy.scope())
                            && seen.stack().mayRead(remedy.knob().name())
                            && suits.test(remedy))
                    .forEach((library.runsOverOthers() ? above : beneath)::add);
        }
        return beneath.isEmpty() ? above : beneath;
    }
}
