package org.wireplan.cli.advice;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.Verdicts;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.diagnose.Contest;
import org.wireplan.diagnose.Level;
import org.wireplan.diagnose.Prescription;
import org.wireplan.measurement.Experiment;
import org.wireplan.units.Sizes;
import org.wireplan.words.ShellWords;

/** The parts of a diagnosis that are about all its curves: the level, which run wins where, and the settings. */
final class PrescriptionAnswer {
    private static final int MOST_LEADS_SHOWN = 12;

    private PrescriptionAnswer() {}

    static Fields fields(Level level) {
        return new Fields()
                .put("verdict", level.verdict())
                .put("cause", level.cause())
                .put("explanation", level.explanation())
                .put("check", level.check());
    }

    static void describe(Level level, Answer answer) {
        answer.field("level", fields(level))
                .text(level.isLow() ? level.explanation() : "Level: " + level.verdict() + ". " + level.explanation());
        if (level.isLow()) {
            answer.text(level.check());
        }
    }

    static void describe(List<Contest> contests, Answer answer) {
        for (Contest contest : contests) {
            Contest.Entrant first = contest.entrants().get(0);
            Experiment timed = first.curve().experiment();
            Contest.Entrant best =
                    Collections.max(contest.entrants(), Comparator.comparingDouble(Contest.Entrant::gain));
            answer.heading((timed.onGpu() ? "GPU " : "") + timed.op() + " " + timed.goal() + ": " + best.name()
                            + " is the best overall")
                    .table(entrants(contest));
            contest.entrants().stream()
                    .filter(Contest.Entrant::uneven)
                    .forEach(
                            entrant -> answer.text(
                                    entrant.name()
                                            + " differs greatly at sizes that it cannot move, so its ranks likely landed elsewhere. Run it again."));
            // Of many short leads, the widest margins tell most.
            answer.heading("which wins where")
                    .table(leads(
                            contest.leads().stream()
                                    .filter(lead -> lead.winners().size()
                                            < contest.entrants().size())
                                    .sorted(Comparator.comparingDouble(Contest.Lead::factor)
                                            .reversed())
                                    .limit(MOST_LEADS_SHOWN)
                                    .sorted(Comparator.comparingLong(Contest.Lead::fromBytes))
                                    .toList(),
                            contest));
        }
        answer.field(
                "comparisons",
                Table.of(contests)
                        .data(
                                "op",
                                contest -> contest.entrants()
                                        .get(0)
                                        .curve()
                                        .experiment()
                                        .op())
                        .data(
                                "goal",
                                contest -> contest.entrants()
                                        .get(0)
                                        .curve()
                                        .experiment()
                                        .goal())
                        .data("runs", PrescriptionAnswer::entrants)
                        .data("ranges", contest -> leads(contest.leads(), contest)));
    }

    private static Table<Contest.Entrant> entrants(Contest contest) {
        List<String> names =
                contest.entrants().stream().map(Contest.Entrant::name).toList();
        return Table.of(contest.entrants())
                .shown("#", entrant -> names.indexOf(entrant.name()) + 1)
                .column("run", "name", Contest.Entrant::name)
                .data("variables", entrant -> entrant.curve().environment().variables())
                .column("gain", entrant -> Cell.ratio(entrant.gain()));
    }

    private static Table<Contest.Lead> leads(List<Contest.Lead> leads, Contest contest) {
        List<String> names =
                contest.entrants().stream().map(Contest.Entrant::name).toList();
        Function<String, String> brief = name -> names.size() > 3 ? "#" + (names.indexOf(name) + 1) : name;
        return Table.of(leads)
                .column("from", lead -> Cell.size(lead.fromBytes()))
                .column("to", lead -> Cell.size(lead.toBytes()))
                .shown("fastest", lead -> lead.winners().stream().map(brief).collect(Collectors.joining(", ")))
                .data("fastest", Contest.Lead::winners)
                .shown(
                        "slowest",
                        lead -> brief.apply(lead.slowest()) + " is " + Cell.ratio(lead.factor()) + " slower at "
                                + Sizes.format(lead.atBytes()))
                .data("slowest", Contest.Lead::slowest)
                .data("factor", Contest.Lead::factor)
                .data("at", Contest.Lead::atBytes);
    }

    static void describe(Prescription prescription, Answer answer) {
        Recommendation advice = prescription.recommendation();
        answer.field("settings", advice.settings())
                .field("gain", advice.gain().value())
                .field("gain_low", advice.gain().low())
                .field("gain_high", advice.gain().high())
                .field(
                        "confirmed",
                        !advice.settings().isEmpty()
                                && advice.effects().stream().noneMatch(effect -> effect.basis() == Basis.INFERENCE))
                .field("reason", prescription.reason())
                .field("runs", prescription.runs());
        if (advice.settings().isEmpty()) {
            answer.heading("settings: none").text(prescription.reason());
        } else {
            answer.heading("settings: " + Verdicts.of(advice.gain()) + " over the sizes measured, by " + advice.basis())
                    .verbatim(advice.settings().entrySet().stream()
                            .map(setting -> "export " + ShellWords.assignment(setting.getKey(), setting.getValue()))
                            .toList())
                    .table(EffectsAnswer.effects(advice));
        }
        EffectsAnswer.describe(advice, answer);
        if (!prescription.runs().isEmpty()) {
            answer.heading(advice.settings().isEmpty() ? "runs that would settle it" : "runs that would confirm them")
                    .verbatim(prescription.runs());
            if (prescription.runs().get(0).contains("mpirun")) {
                answer.text("Start the ranks as you did before, then diagnose the old and the new logs together.");
            }
        }
    }
}
