package org.wireplan.cli.report;

import java.util.List;
import java.util.Optional;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Attribution;
import org.wireplan.explain.Difference;
import org.wireplan.explain.Doubt;
import org.wireplan.explain.Question;
import org.wireplan.explain.ThresholdMove;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.ProfileDocument;

/** Each further machine against the first. */
final class RivalData {
    private RivalData() {}

    static List<Fields> of(List<ProfileDocument> machines, Stops stops) {
        return machines.stream()
                .skip(1)
                .map(rival -> pair(machines.get(0), rival, stops))
                .toList();
    }

    private static Fields pair(ProfileDocument first, ProfileDocument rival, Stops stops) {
        Operation op = stops.op();
        Planner planner = Planner.on(first.profile());
        List<ThresholdMove> moves =
                SizeGrid.isFixed(op) ? List.of() : ThresholdMove.between(planner, op, first.profile(), rival.profile());
        return new Fields()
                .put(
                        "capabilities",
                        Difference.between(first, rival).stream()
                                .filter(Difference::capability)
                                .map(each -> List.of(each.name(), each.first(), each.second()))
                                .toList())
                .put(
                        "thresholds",
                        moves.stream()
                                .map(move -> List.of(move.below(), move.above(), move.firstBytes(), move.secondBytes()))
                                .toList())
                .put(
                        "stops",
                        stops.sizes().parallelStream()
                                .map(size -> stops.question(size).flatMap(question -> gap(question, first, rival)))
                                .toList());
    }

    static Optional<Fields> gap(Question question, ProfileDocument first, ProfileDocument rival) {
        return Attribution.of(question, first, rival)
                .map(why -> new Fields()
                        .put("first", why.firstNanos())
                        .put("second", why.secondNanos())
                        .put(
                                "doubt",
                                Optional.of(Doubt.of(question, first, rival))
                                        .filter(Doubt::tooCloseToCall)
                                        .map(Phrases::tooClose))
                        .put(
                                "shares",
                                Table.of(why.notable())
                                        .data(
                                                "name",
                                                share -> share.difference().name())
                                        .data(
                                                "first",
                                                share -> Phrases.value(
                                                        share.difference().first()))
                                        .data(
                                                "second",
                                                share -> Phrases.value(
                                                        share.difference().second()))
                                        .data(
                                                "estimated",
                                                share -> share.difference().estimated())
                                        .data("time", Attribution.Share::nanos)
                                        .data("fraction", why::fractionOf)));
    }
}
