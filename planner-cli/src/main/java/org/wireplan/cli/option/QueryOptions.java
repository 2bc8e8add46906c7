package org.wireplan.cli.option;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Mixin;

/** A question about one machine: an operation or a workload, and who chooses its protocols. */
public final class QueryOptions {
    @Mixin
    private ProfileOptions profile;

    @Mixin
    private OperationArguments operation;

    @Mixin
    private PlannerOptions choice;

    @Mixin
    private WorkloadOption workload;

    /** {@code subject} is an operation or a workload. */
    public record Query<T>(T subject, ProfileDocument document, Planner planner) {}

    public QueryOptions() {
        this(new ProfileOptions(), new OperationArguments(), new PlannerOptions(), new WorkloadOption());
    }

    /** For a command whose help lists flags of its own between these. */
    public QueryOptions(
            ProfileOptions profile, OperationArguments operation, PlannerOptions choice, WorkloadOption workload) {
        this.profile = profile;
        this.operation = operation;
        this.choice = choice;
        this.workload = workload;
    }

    /** Reads the question, reports its problems with those gathered so far, and hands it to the function for its kind. */
    public <R> R ask(
            Problems problems,
            Terminal terminal,
            Function<Query<Operation>, R> one,
            Function<Query<Workload>, R> step) {
        if (workload.isGiven()) {
            Query<Workload> query = read(() -> workload.get(terminal, operation), problems, terminal);
            choice.check(query.subject().counts().keySet());
            return step.apply(query);
        }
        Query<Operation> query = read(operation::get, problems, terminal);
        choice.check(List.of(query.subject()));
        return one.apply(query);
    }

    public PlannerOptions choice() {
        return choice;
    }

    /** Says in the answer who chose, and for which machine. */
    public void describe(Query<?> query, Answer answer, Terminal terminal) {
        choice.describe(answer, terminal);
        profile.describe(query.document(), answer);
    }

    private <T> Query<T> read(Supplier<T> reading, Problems problems, Terminal terminal) {
        Supplier<T> subject = problems.attempt(reading);
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        return new Query<>(subject.get(), document, choice.planner(document.profile(), terminal));
    }
}
