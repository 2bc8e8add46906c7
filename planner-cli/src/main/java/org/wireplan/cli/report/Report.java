package org.wireplan.cli.report;

import java.util.List;
import java.util.Optional;
import org.wireplan.cli.option.OperationWords;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Setting;
import org.wireplan.words.ShellWords;
import org.wireplan.words.Words;
import org.wireplan.workload.Workload;

/**
 * What a page is about.
 *
 * @param verdict the page's first lines, if any: a headline, and sentences
 * @param operations each at the size at which the page opens
 * @param simulated whether to run plans in the executor too
 */
public record Report(
        String command,
        List<String> verdict,
        List<ProfileDocument> machines,
        List<Operation> operations,
        Optional<Chooser> chooser,
        Optional<Step> workload,
        Optional<Measurements> measurements,
        boolean simulated) {

    /** A library's rules or a forced protocol, to be shown beside the planner's own choice. */
    public record Chooser(String name, Planner planner) {}

    /** A workload, and its time under the chooser, if there is one. */
    public record Step(Workload workload, Question question) {}

    public String html() {
        List<Stops> stops = operations.stream()
                .map(op -> Stops.of(Planner.on(machines.get(0).profile()), op))
                .toList();
        Fields data = new Fields()
                .put("command", command)
                .put("verdict", verdict)
                .put("policy", chooser.map(Chooser::name))
                .put(
                        "workload",
                        workload.map(mix -> WorkloadData.of(
                                mix.workload(), mix.question(), machines, chooser.map(Chooser::planner))))
                .put("estimateFactor", Sensitivity.ESTIMATE_FACTOR)
                .put("operations", stops.stream().map(this::operation).toList())
                .put(
                        "machines",
                        machines.stream().map(each -> machine(each, stops)).toList());
        return Page.of(data);
    }

    private Fields operation(Stops stops) {
        Operation op = stops.op();
        return new Fields()
                .put("kind", op.kind())
                .put("flags", ShellWords.line(OperationWords.flags(op)))
                .put("goal", op.goal())
                .put("collective", op.kind().isCollective())
                .put("size", op.sizeBytes())
                .put("stops", stops.sizes())
                .put("rivals", RivalData.of(machines, stops));
    }

    private Fields machine(ProfileDocument machine, List<Stops> stops) {
        Planner planner = Planner.on(machine.profile());
        Optional<Planner> library = chooser.map(each -> each.planner().with(planner.machine()));
        return new Fields()
                .put("name", machine.name())
                .put("description", machine.description())
                .put("settings", settings(machine))
                .put("yaml", Profiles.write(machine))
                .put("measured", measurements.map(logs -> MeasuredData.of(library.orElse(planner), logs, operations)))
                .put(
                        "views",
                        stops.stream()
                                .map(each -> view(machine, planner, library, each))
                                .toList());
    }

    private Fields view(ProfileDocument machine, Planner planner, Optional<Planner> library, Stops stops) {
        Operation op = stops.op();
        Fields view = new Fields().put("stops", StopData.of(machine, planner, library, stops));
        if (simulated) {
            view.put("simulated", SimulatedData.of(planner, op));
        }
        if (SizeGrid.isFixed(op)) {
            return view;
        }
        view.put("time", SweepData.of(planner, library, op));
        if (op.kind().isCollective()) {
            return view.put("ranks", MapData.overRanks(planner, op));
        }
        return view.put("stream", SweepData.of(planner, library, op.withGoal(Goal.THROUGHPUT)))
                .put("maps", MapData.of(planner, op));
    }

    private static Table<Setting> settings(ProfileDocument machine) {
        return Table.of(machine.settings())
                .data("key", Setting::key)
                .data("value", Setting::text)
                .data("meaning", setting -> setting.key().meaning())
                .data("kind", setting -> Words.of(setting.provenance().kind()))
                .data("note", setting -> setting.provenance().note());
    }
}
