package org.wireplan.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.audit.Demand;
import org.wireplan.audit.KnobSearch;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.PolicyOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.SweepOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Format;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.output.Terminal;
import org.wireplan.export.CHeader;
import org.wireplan.export.ShellFile;
import org.wireplan.export.SizeRule;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Tables;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.words.Nearest;
import org.wireplan.words.ShellWords;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a library's best settings, its rules for collectives, or a C header.")
public final class ExportCommand extends AnsweringCommand {
    @Option(
            names = "--for",
            paramLabel = "TARGET",
            description =
                    "ucx, mpich, open-mpi, libfabric, gasnet or c-header. For open-mpi, -o with a name that ends in .conf writes an mca-params.conf.")
    private @Nullable String target;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    @Option(
            names = "--tolerance",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description =
                    "For c-header: merge ranges that gain less than this into their neighbours, as table does. Default: 1%%.")
    private double tolerance = Tables.DEFAULT_TOLERANCE;

    @Option(
            names = "--robust",
            description =
                    "For c-header: the thresholds that lose least over latency and streams, fresh and reused buffers, and a busy target.")
    private boolean robust;

    @Option(
            names = "--pins",
            description = "For c-header: let the profile's thresholds force its choices. Default: the planner's own.")
    private boolean pins;

    @Mixin
    private LossOption loss = new LossOption();

    @Mixin
    private RuleOptions rules = new RuleOptions();

    @Mixin
    private BaseOption base = new BaseOption();

    @Mixin
    private SweepOptions sweep = new SweepOptions();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<ProfileDocument> document = problems.attempt(() -> profile.load(terminal));
        Supplier<Consumer<String>> file = problems.attempt(() -> output.open(terminal));
        Optional<Library> library = problems.attempt(this::library).get();
        if (library.isPresent() && (robust || pins)) {
            throw new InputException((robust ? "--robust" : "--pins") + " is for --for c-header.");
        }
        if (robust && pins) {
            throw new InputException("Robust tables are the planner's own, so --robust cannot go with --pins.");
        }
        List<Operation> collectives = sweep.collectives();
        if (!collectives.isEmpty()) {
            Library own = library.orElseThrow(
                    () -> new InputException("A C header holds no collectives. table --format has their ranges."));
            return rules(policy.of(own, terminal), collectives, document.get(), file.get(), terminal);
        }
        rules.refuse();
        base.refuse();
        if (library.isPresent()) {
            return knobs(policy.of(library.get(), terminal), document.get(), file.get(), terminal);
        }
        if (format != Format.TEXT) {
            throw new InputException("--format does not apply to a C header. table --format has the same ranges.");
        }
        Planner planner = policy.apply(Planner.on(document.get().profile()), terminal);
        CHeader header = CHeader.make(
                pins ? planner : planner.withoutPins(),
                sweep.shapes(CHeader.KINDS),
                new CHeader.Options(tolerance, robust, terminal.commandLine()));
        file.get().accept(header.text());
        header.warnings().forEach(warning -> terminal.note("Warning: " + warning));
        profile.omissions(document.get(), List.of()).ifPresent(terminal::note);
        policy.notes().forEach(terminal::note);
        if (output.isFile()) {
            terminal.note("Wrote " + output.name() + ".");
        }
        return Exit.DONE;
    }

    private Exit rules(
            LibraryPolicy library,
            List<Operation> collectives,
            ProfileDocument document,
            Consumer<String> file,
            Terminal terminal) {
        TuningFile tuning = base.tuningFile(library.library(), Optional.empty(), terminal);
        CollectiveAudit audit = rules.audit(library, document.profile(), collectives, terminal);
        List<SizeRule> found = SizeRule.of(audit, CollectiveAudit.Stretch::advised);
        Map<String, String> variables = tuning.variables(
                output.isFile()
                        ? Path.of(output.name()).toAbsolutePath().normalize().toString()
                        : "FILE");
        Answer answer = CollectiveAuditAnswer.ofExport(audit, found, variables);
        List<String> cautions = CollectiveAuditAnswer.cautions(audit);
        if (output.writes(format) && !audit.stretches().isEmpty()) {
            List<String> comments = new ArrayList<>(List.of(
                    "Rules for Open MPI's coll/tuned on the profile " + document.name() + ", by wireplan export."));
            comments.addAll(cautions);
            comments.add("Open MPI ignores this file without a word, unless the job has:");
            tuning.variables("FILE")
                    .forEach((name, value) -> comments.add("  export " + ShellWords.assignment(name, value)));
            file.accept(tuning.text(found, comments));
        }
        cautions.forEach(answer::note);
        profile.describe(document, answer);
        if (output.answers(format)) {
            terminal.print(answer, format);
        } else {
            terminal.err().print(answer.render(format));
        }
        return Exit.of(!audit.stretches().isEmpty());
    }

    private Exit knobs(LibraryPolicy given, ProfileDocument document, Consumer<String> file, Terminal terminal) {
        HardwareProfile machine = document.profile();
        LibraryPolicy start = document.fit()
                .filter(fit -> fit.library().equals(given.library().toString()))
                .map(fit -> given.library().policy().under(fit.settings()).under(given.settings()))
                .orElse(given);
        List<Demand> demands = sweep.measuredDemands(machine, terminal);
        demands.stream()
                .map(Demand::op)
                .filter(op -> op.kind().isCollective())
                .map(op -> "--op " + op.kind() + " --ranks " + op.conditions().ranks() + " --ranks-per-node "
                        + op.conditions().ranksPerNode())
                .distinct()
                .forEach(flags -> terminal.note(
                        "A collective's rules go in a file of their own. Export them with " + flags + "."));
        KnobSearch search = KnobSearch.of(start, machine, demands, loss.isAllowed());
        if (search.before().isEmpty()) {
            terminal.error(start.library() + " can carry none of these operations on this machine. audit says why.");
            return Exit.NO;
        }
        if (output.writes(format)) {
            file.accept(
                    output.name().endsWith(".conf") && start.library() == Library.OPEN_MPI
                            ? ShellFile.asMcaParameters(search, machine.name())
                            : ShellFile.of(search, machine.name()));
        }
        if (output.answers(format)) {
            Answer answer = answer(search);
            profile.describe(document, answer);
            start.notes(machine).forEach(answer::note);
            terminal.print(answer, format);
        } else {
            start.notes(machine).forEach(terminal::note);
        }
        return Exit.DONE;
    }

    private static Answer answer(KnobSearch search) {
        String before = Cell.percent(search.regretBefore().mean()).text();

        Answer answer = new Answer()
                .headline(
                        search.changes().isEmpty()
                                ? "No " + (search.hints().isPresent() ? "variable" : "setting")
                                        + " lowers the mean slowdown of " + before
                                        + (search.recommendation().leftOut().isPresent()
                                                ? " by more than the profile's error without a loss elsewhere"
                                                : "")
                                        + (search.hints().isPresent()
                                                ? ", but window hints do"
                                                : ". audit shows where it arises")
                                : "The mean slowdown falls from " + before + " to "
                                        + Cell.percent(search.regretAfter().mean()))
                .field("library", search.tuned().library())
                .field("settings", search.tuned().settings())
                .field("evidence", "model")
                .field("cases", search.before().size())
                .field(
                        "regret",
                        new Fields()
                                .put("before", AuditAnswer.fields(search.regretBefore()))
                                .put("after", AuditAnswer.fields(search.regretAfter()))
                                .put("with_hints", search.hints().map(hints -> AuditAnswer.fields(hints.regret()))))
                .field("worst_slowdown", search.worstSlowdown())
                .table(
                        "changes",
                        Table.of(search.changes())
                                .column(
                                        "setting",
                                        "name",
                                        change -> change.knob().name())
                                .column("value", change -> change.value())
                                .column("default", change -> change.knob().defaultValue()))
                .note("Predicted, not measured.");
        EffectsAnswer.describe(search.recommendation(), answer);
        search.premises().forEach(answer::note);
        search.hints()
                .ifPresent(hints -> answer.text("With these window hints it would be "
                        + Cell.percent(hints.regret().mean()) + "."));
        return AuditAnswer.addHints(
                search.hints().map(KnobSearch.Hints::changes).orElse(List.of()), answer);
    }

    /** Empty for the C header. */
    private Optional<Library> library() {
        List<String> targets = Stream.concat(
                        Stream.of(Library.values()).filter(ShellFile::canSet).map(Library::toString),
                        Stream.of("c-header"))
                .toList();
        String expected = " Expected one of: " + String.join(", ", targets) + ".";
        if (target == null) {
            throw new InputException("--for is missing." + expected);
        }
        String word = target.strip().toLowerCase(Locale.ROOT);
        if (word.matches("c([-_]header)?")) {
            return Optional.empty();
        }
        if (!targets.contains(word) && !word.matches("o(pen)?mpi")) {
            throw new InputException(
                    "--for: \"" + target + "\" is not a target of export." + Nearest.hint(word, targets) + expected);
        }
        return Optional.of(Library.parse(word));
    }
}
