package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.wireplan.audit.Audit;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.audit.Demand;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.PolicyOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.SweepOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show where a library's protocol selection loses against the best choice.")
public final class AuditCommand extends AnsweringCommand {
    @Mixin
    private PolicyOptions library = new PolicyOptions();

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many findings the text explains. JSON and CSV have them all. Default: 5.")
    private int top = 5;

    @Mixin
    private LossOption loss = new LossOption();

    @Mixin
    private RuleOptions rules = new RuleOptions();

    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Mixin
    private SweepOptions sweep = new SweepOptions();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<ProfileDocument> document = problems.attempt(() -> profile.load(terminal));
        Supplier<LibraryPolicy> policy = problems.attempt(() -> library.get(terminal)
                .orElseThrow(() -> new InputException(
                        "--policy is missing. Name ucx, mpich, open-mpi, libfabric, bgq or gasnet.")));
        HardwareProfile machine = document.get().profile();
        List<Operation> collectives = new ArrayList<>(sweep.collectives());
        List<Demand> demands = new ArrayList<>(collectives.isEmpty() ? sweep.demands(machine, terminal) : List.of());
        demands.stream()
                .map(Demand::op)
                .filter(op -> op.kind().isCollective() && op.sizeBytes() > 0)
                .forEach(collectives::add);
        demands.removeIf(demand -> demand.op().kind().isCollective());
        if (collectives.isEmpty()) {
            rules.refuse();
        }
        CollectiveAudit algorithms = rules.audit(policy.get(), machine, collectives, terminal);
        Audit audit = Audit.of(policy.get(), machine, demands, loss.isAllowed());
        Answer answer = demands.isEmpty()
                ? CollectiveAuditAnswer.alone(algorithms, top)
                : AuditAnswer.of(audit, policy.get(), machine, top);
        if (!demands.isEmpty() && !collectives.isEmpty()) {
            CollectiveAuditAnswer.addBeside(algorithms, top, answer);
        }
        profile.describe(document.get(), answer);
        terminal.print(answer, format);
        return Exit.of(!audit.ratings().isEmpty() || !algorithms.stretches().isEmpty());
    }
}
