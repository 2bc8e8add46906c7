package org.wireplan.cli.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.wireplan.cli.command.NoChoice;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.command.Streams;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.cost.Term;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Conditions;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.plan.BreakEven;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.HandPacking;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Rejection;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Family;
import org.wireplan.units.Times;
import org.wireplan.words.Words;

/** What {@code plan} prints: the choice, the ranking, where the time goes, advice, and what cannot be used. */
public final class PlanAnswer {
    private final Answer answer = new Answer();
    private final Plan plan;
    private final HardwareProfile machine;
    private final Operation op;

    private PlanAnswer(Plan plan, HardwareProfile machine) {
        this.plan = plan;
        this.machine = machine;
        this.op = plan.operation();
    }

    static Answer of(Plan plan, Planner planner, Predicate<Rejection> askedFor) {
        if (plan.operation().kind().isCollective()) {
            return CollectiveAnswer.of(plan);
        }
        PlanAnswer parts = new PlanAnswer(plan, planner.machine());
        parts.addChoice();
        if (plan.best().isEmpty()) {
            plan.rejected().stream()
                    .filter(askedFor)
                    .forEach(each -> parts.answer.text(each.protocol() + ": " + each.reason() + "."));
        }
        parts.answer.table("candidates", parts.candidates(plan.candidates()));
        plan.best().ifPresent(parts::addBreakdown);
        plan.best().ifPresent(parts::addDomain);
        parts.addAdvice(planner);
        addRejected(plan.rejected(), parts.answer);
        return parts.answer;
    }

    /** The size is echoed in bytes where it was a decimal one, since UCX would read 64kb as 64 KiB. */
    public static void describe(Operation op, Answer answer) {
        answer.field("op", op.kind()).field("size", op.sizeBytes()).field("goal", op.goal());
        if (op.batch() > 1) {
            answer.field("batch", op.batch());
        }
        if (op.kind().isCollective()) {
            describeRanks(op, answer);
        }
        if (op.sizeBytes() > 0 && op.sizeBytes() % 1000 == 0 && op.sizeBytes() % 1024 != 0) {
            answer.note("Size: " + op.sizeBytes() + " B. KB and MB are powers of 1,000; K, KiB, M and MiB of 1,024.");
        }
    }

    static void describeRanks(Operation op, Answer answer) {
        Conditions conditions = op.conditions();
        answer.field("ranks", conditions.ranks())
                .field("ranks_per_node", conditions.ranksPerNode())
                .field("root", op.kind().hasRoot() ? conditions.root() : null)
                .field("datatype", op.elements().datatype())
                .note("Ranks: " + conditions.ranks() + ", " + Math.min(conditions.ranks(), conditions.ranksPerNode())
                        + " to a node. The size is that of "
                        + (op.kind().movesBlocks() ? "one block." : "the whole vector."));
    }

    /** Who chose, by which rule, and at what cost. */
    public static void addReasons(Plan plan, Answer answer) {
        answer.field("chosen_by", Words.of(plan.chosenBy()));
        NoChoice.cause(plan).ifPresent(answer::text);
        plan.rule().ifPresent(rule -> answer.text("Rule: " + rule).field("rule", rule));
        if (plan.chosenBy() != Plan.ChosenBy.PLANNER && plan.best().isPresent()) {
            answer.field("regret", plan.regret());
            if (plan.chosenBy() != Plan.ChosenBy.PIN && plan.regret() > 0) {
                Candidate fastest = plan.fastest().orElseThrow();
                String loss = plan.regret() < 1
                        ? Cell.percent(plan.regret()) + " longer than "
                        : Cell.ratio(1 + plan.regret()) + " as long as ";
                answer.text(
                        "That is " + loss + Phrases.name(fastest) + ", at " + Times.format(fastest.timeNanos()) + ".");
            }
        }
        plan.notes().forEach(answer::text);
        answer.field("remarks", plan.notes());
    }

    public static void addRejected(List<Rejection> rejected, Answer answer) {
        if (!rejected.stream().allMatch(Rejection::isBesideThePoint)) {
            answer.heading("not usable");
        }
        answer.table(
                "rejected",
                Table.of(rejected)
                        .showing(each -> !each.isBesideThePoint())
                        .column(
                                "",
                                rejected.stream().anyMatch(each -> each.family() == Family.COLLECTIVE)
                                        ? "algorithm"
                                        : "protocol",
                                Rejection::protocol)
                        .data("family", Rejection::family)
                        .column("", "reason", Rejection::reason));
    }

    private void addChoice() {
        describe(op, answer);
        Optional<Candidate> choice = plan.best();
        answer.field(
                "best", choice.map(best -> candidates(List.of(best)).records().get(0)));
        answer.headline(choice.map(best -> best.protocol() + "  " + Times.format(best.timeNanos()) + "   " + gist(best))
                .orElseGet(() -> NoChoice.headline(plan)));
        answer.field(
                "best_passive",
                plan.fastestPassive()
                        .map(best -> candidates(List.of(best)).records().get(0)));
        choice.ifPresent(best -> Streams.describe(op, best.timeNanos(), answer));
        choice.ifPresent(this::addBatch);
        choice.ifPresent(any -> Timings.describe(List.of(op), answer));
        addReasons(plan, answer);
    }

    /** A choice that stalls while the target computes is shown with the fastest one that does not. */
    private String gist(Candidate best) {
        return plan.fastestPassive()
                .filter(passive -> best.needsTarget())
                .map(passive -> "needs the target's CPU; " + passive.protocol() + " does not, and takes "
                        + Times.format(passive.timeNanos()))
                .orElse(best.summary());
    }

    private void addBatch(Candidate best) {
        if (op.batch() > 1) {
            long together = Math.min(op.batch(), best.schedule().fragmentBytes() / op.sizeBytes());
            answer.text("That is for all " + op.batch() + ", or " + Times.format(best.timeNanos() / op.batch())
                    + " each, sent "
                    + (best.schedule().flow().aggregates() ? together + " to a message." : "one by one."));
        }
    }

    /** Where the candidates lie in both atomicity domains, a reader must not mix them. */
    private void addDomain(Candidate best) {
        Optional<AtomicDomain> domain = domain(best);
        if (domain.isPresent()
                && plan.candidates().stream().anyMatch(other -> !domain(other).equals(domain))) {
            answer.text("Here " + domain.get().actor()
                    + " applies it, and so must apply all other atomics on these words. Plan those with --atomic-domain "
                    + domain.get() + ".");
        }
    }

    private Optional<AtomicDomain> domain(Candidate candidate) {
        return candidate.schedule().atomicDomain(op, machine);
    }

    private Table<Candidate> candidates(List<Candidate> listed) {
        Table<Candidate> table = Table.of(listed)
                .column(
                        "protocol",
                        each -> Cell.of(each.protocol()).in(isChosen(each) ? Cell.Tone.GOOD : Cell.Tone.PLAIN))
                .data("family", Candidate::family)
                .column("time", "time_ns", each -> Cell.time(each.timeNanos()))
                .shown("vs best", this::againstFastest);
        if (listed.stream().anyMatch(each -> Streams.isStream(op, each.timeNanos()))) {
            table.column(
                            "rate",
                            "messages_per_second",
                            each -> each.timeNanos() > 0 ? Streams.rate(each.timeNanos() / op.batch()) : Cell.EMPTY)
                    .column(
                            "bandwidth",
                            "bytes_per_second",
                            each -> each.timeNanos() > 0
                                    ? Cell.bandwidth((double) op.sizeBytes() * op.batch() / each.timeNanos())
                                    : Cell.EMPTY);
        }
        return table.shown("fragment", each -> isCut(each) ? fragment(each) : Cell.EMPTY)
                .data("fragment", PlanAnswer::fragment)
                .shown("bottleneck", PlanAnswer::mostly)
                .shown("needs", each -> op.kind().isOneSided() && each.needsTarget() ? "target" : "")
                .data("origin_cpu_ns", each -> each.price().cpuNanos(Role.ORIGIN))
                .data("target_cpu_ns", each -> each.price().cpuNanos(Role.TARGET))
                .data("chosen", this::isChosen)
                .data("summary", Candidate::summary)
                .data("breakdown", PlanAnswer::breakdown)
                .data("method", each -> each.price().method())
                .data("needs_target", Candidate::needsTarget)
                .data("atomic_domain", this::domain);
    }

    private boolean isChosen(Candidate candidate) {
        return plan.best().filter(best -> isSame(best, candidate)).isPresent();
    }

    /** Each candidate has a price of its own. Linking the record's {@code equals} would slow every start. */
    private static boolean isSame(Candidate a, Candidate b) {
        return a.price().equals(b.price());
    }

    private Cell againstFastest(Candidate candidate) {
        Candidate fastest = plan.candidates().get(0);
        return isSame(candidate, fastest) ? Cell.EMPTY : Cell.ratio(candidate.timeNanos() / fastest.timeNanos());
    }

    private boolean isCut(Candidate candidate) {
        return candidate.schedule().fragmentBytes() < op.sizeBytes() * op.batch()
                && (op.batch() == 1 || candidate.schedule().flow().aggregates());
    }

    private static Cell fragment(Candidate candidate) {
        long bytes = candidate.schedule().fragmentBytes();
        return bytes == 0 ? Cell.EMPTY : Cell.size(bytes);
    }

    static String mostly(Candidate candidate) {
        return candidate
                .price()
                .mostly()
                .map(term -> term.step() + " " + Cell.percent(term.timeNanos() / candidate.timeNanos()))
                .orElse("");
    }

    static Table<Term> breakdown(Candidate candidate) {
        return Table.of(candidate.price().breakdown())
                .column("", "step", Term::step)
                .column("", "time_ns", term -> Cell.time(term.timeNanos()))
                .shown("", term -> Cell.percent(term.timeNanos() / candidate.timeNanos()));
    }

    private void addBreakdown(Candidate best) {
        if (best.timeNanos() > 0) {
            answer.heading("where the time goes")
                    .table(breakdown(best))
                    .text("CPU time: " + Times.format(best.price().cpuNanos(Role.ORIGIN)) + " at the origin, "
                            + Times.format(best.price().cpuNanos(Role.TARGET)) + " at the target.");
        }
    }

    private void addAdvice(Planner planner) {
        if (plan.best().isEmpty()) {
            return;
        }
        if (op.origin().pinning() == RegistrationState.UNREGISTERED
                || op.target().pinning() == RegistrationState.UNREGISTERED) {
            Optional<BreakEven> point = planner.breakEven(op);
            answer.text(point.map(PlanAnswer::describe)
                            .orElse("Registering never pays here, however often the buffer is used."))
                    .field(
                            "break_even",
                            point.map(found -> new Fields()
                                    .put("reuse", found.uses())
                                    .put("protocol", found.protocol())
                                    .put("before", found.before())));
        }
        planner.byHand(op)
                .ifPresent(verdict -> answer.text(describe(verdict))
                        .field(
                                "by_hand",
                                new Fields()
                                        .put("time_ns", verdict.byHand().timeNanos())
                                        .put("gain", verdict.gain())
                                        .put("worth_it", verdict.isWorthIt())));
    }

    private static String describe(BreakEven point) {
        return point.before()
                .map(before -> "Registering breaks even at " + point.uses() + " uses: from there on, "
                        + point.protocol() + " beats " + before + ".")
                .orElse("Registering pays from the first use, with " + point.protocol() + ".");
    }

    private static String describe(HandPacking verdict) {
        String time = "it takes " + Times.format(verdict.byHand().timeNanos());
        if (verdict.isWorthIt()) {
            return "Pack by hand? Yes: " + time + ", which is " + Cell.ratio(verdict.gain()) + " as fast.";
        }
        return "Pack by hand? No: " + time
                + (verdict.gain() >= 0.995
                        ? ", which gains too little."
                        : ", which is " + Cell.ratio(1 / verdict.gain()) + " as long.");
    }
}
