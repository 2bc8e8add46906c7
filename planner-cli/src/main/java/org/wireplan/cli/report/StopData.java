package org.wireplan.cli.report;

import java.util.List;
import java.util.Optional;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Sensitivity;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.units.Sizes;
import org.wireplan.words.Words;

/** The whole plan at each size that a reader can choose, and what it depends on. */
final class StopData {
    private static final int MOST_GAINS = 5;

    private StopData() {}

    static List<Fields> of(ProfileDocument machine, Planner planner, Optional<Planner> library, Stops stops) {
        return stops.sizes().parallelStream()
                .map(size -> stop(planner, library, stops.op().withSize(size))
                        .put(
                                "sensitivity",
                                stops.question(size)
                                        .flatMap(question -> Sensitivity.brief(question, machine))
                                        .map(StopData::sensitivity)))
                .toList();
    }

    private static Fields stop(Planner planner, Optional<Planner> library, Operation op) {
        Plan plan = planner.sample(op);
        return new Fields()
                .put("chosen", plan.best().map(Candidate::protocol))
                .put("notes", plan.notes())
                .put(
                        "candidates",
                        plan.candidates().stream().map(StopData::candidate).toList())
                .put(
                        "rejected",
                        plan.rejected().stream()
                                .filter(each -> !each.isBesideThePoint())
                                .map(each -> List.of(each.protocol(), each.reason()))
                                .toList())
                .put("library", library.map(each -> library(each.sample(op))));
    }

    static Fields sensitivity(Sensitivity found) {
        List<Sensitivity.Parameter> best = found.parameters().stream()
                .filter(each -> each.gain() > 0)
                .limit(MOST_GAINS)
                .toList();
        return new Fields()
                .put(
                        "hangs",
                        found.decisiveEstimates().stream().map(Phrases::hangsOn).toList())
                .put(
                        "gains",
                        Table.of(best)
                                .data("key", each -> each.setting().key())
                                .data(
                                        "kind",
                                        each -> Words.of(
                                                each.setting().provenance().kind()))
                                .data("gain", Sensitivity.Parameter::gain));
    }

    private static Fields library(Plan plan) {
        return new Fields()
                .put("choice", plan.best().map(StopData::candidate))
                .put("regret", plan.regret())
                .put("rule", plan.rule())
                .put("notes", plan.notes());
    }

    private static Fields candidate(Candidate candidate) {
        return new Fields()
                .put("protocol", candidate.protocol())
                .put("family", candidate.family())
                .put(
                        "summary",
                        candidate.summary()
                                + candidate
                                        .variant()
                                        .filter(variant -> variant.segmentBytes() > 0)
                                        .map(variant -> ", in segments of " + Sizes.format(variant.segmentBytes()))
                                        .orElse(""))
                .put("time", candidate.timeNanos())
                .put(
                        "terms",
                        candidate.price().breakdown().stream()
                                .map(term -> List.of(term.step(), term.timeNanos()))
                                .toList());
    }
}
