package org.wireplan.cli.plan;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.OperationArguments;
import org.wireplan.cli.option.OperationOptions;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.plan.BatchTable;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.RankTables;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.words.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show which protocol wins over each range of sizes.")
public final class TableCommand extends AnsweringCommand {
    /** What a table's ranges are ranges of. */
    enum Over {
        SIZE,
        BLOCK,
        RANKS,
        BATCH,
        MAP;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    @Parameters(arity = "0..1", paramLabel = "OP", description = OperationArguments.KINDS)
    private @Nullable OperationKind kind;

    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Option(
            names = "--over",
            paramLabel = "AXIS",
            converter = OverConverter.class,
            description =
                    "size; block for block sizes at one --size; ranks, up to --ranks; batch, up to --batch; or for a collective map, of size and ranks. "
                            + "Default: size, and for a barrier ranks.")
    private @Nullable Over axis;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The payload, for --over block, ranks or batch (8 B).")
    private @Nullable Long sizeBytes;

    @Option(
            names = "--tolerance",
            paramLabel = "FRACTION",
            converter = Converters.Fraction.class,
            description =
                    "Merge ranges that gain less than this into their neighbours; 0 agrees with plan everywhere. Default: 1%%.")
    private double tolerance = Tables.DEFAULT_TOLERANCE;

    @Option(
            names = "--robust",
            description = "The thresholds with the smallest worst slowdown over latency and throughput, fresh and "
                    + "reused buffers, and an idle and a busy target.")
    private boolean robust;

    @Mixin
    private OperationOptions operation = new OperationOptions();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Over over = axis != null ? axis : kind == OperationKind.BARRIER ? Over.RANKS : Over.SIZE;
        checkFlags(over, problems);
        Supplier<Operation> shape = problems.attempt(() -> operation.single(OperationArguments.require(kind)));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        Operation op = sizeBytes == null ? shape.get() : shape.get().withSize(sizeBytes);
        if (robust && (op.goal() != Goal.LATENCY || op.origin().pinning() == RegistrationState.UNREGISTERED)) {
            throw new InputException("--robust weighs latency and throughput, and fresh and reused buffers, so it"
                    + " cannot go with --goal or --reuse.");
        }
        Planner planner = choice.planner(document.profile(), terminal);

        choice.check(List.of(op));
        if (op.kind().isCollective() && !robust && over != Over.BLOCK && over != Over.BATCH) {
            return collective(planner, op, over, document, terminal);
        }
        Table table;
        Answer answer;
        if (over == Over.BATCH) {
            Operation each = sizeBytes == null ? op.withSize(op.fixedSizeBytes().orElse(Long.BYTES)) : op;
            BatchTable batches =
                    BatchTable.of(planner, each, op.batch() > 1 ? op.batch() : BatchTable.DEFAULT_MOST, tolerance);
            table = batches.table();
            answer = CountTableAnswer.ofBatches(batches, planner, each);
        } else {
            table = table(planner, op.checked(), over);
            answer = over == Over.RANKS
                    ? CountTableAnswer.ofRanks(table.ranges(), planner, op)
                    : TableAnswer.of(table, planner, op, over, robust);
            profile.omissions(document, List.of(op.kind())).ifPresent(answer::note);
        }
        print(answer, document, terminal);
        return Exit.of(table.ranges().stream().anyMatch(range -> range.family().isPresent()));
    }

    private Exit collective(Planner planner, Operation op, Over over, ProfileDocument document, Terminal terminal) {
        if (over == Over.SIZE) {
            List<Table.Range> ranges =
                    Tables.overSize(planner, op.checked(), tolerance).ranges();
            print(CollectiveTableAnswer.overSize(ranges, planner, op), document, terminal);
            return Exit.of(ranges.stream().anyMatch(range -> range.family().isPresent()));
        }
        if (over == Over.RANKS && sizeBytes == null) {
            throw new InputException("--over ranks needs --size. For several sizes, use --over map.");
        }
        int most = operation.namesRanks() ? op.conditions().ranks() : CollectiveTables.DEFAULT_MOST_RANKS;
        Operation largest = op.withRanks(most, op.conditions().ranksPerNode()).checked();
        List<Plan> plans = CollectiveTables.map(
                planner, largest, most, sizeBytes == null ? OptionalLong.empty() : OptionalLong.of(sizeBytes));
        print(CollectiveTableAnswer.map(plans, over), document, terminal);
        return Exit.of(plans.stream().anyMatch(plan -> plan.best().isPresent()));
    }

    private void print(Answer answer, ProfileDocument document, Terminal terminal) {
        choice.describe(answer, terminal);
        profile.describe(document, answer);
        Evidence.predicted(document, answer);
        terminal.print(answer, format);
    }

    private void checkFlags(Over over, Problems problems) {
        if (over == Over.BLOCK && sizeBytes == null) {
            problems.add("--over block needs --size, the payload that is cut into blocks.");
        }
        if (over == Over.MAP && kind != null && !kind.isCollective()) {
            problems.add("--over map is for a collective, not for " + kind + ".");
        }
        if (over == Over.SIZE && sizeBytes != null) {
            problems.add("--size goes with --over block, ranks or batch. For one size, use wireplan plan.");
        }
        if (robust && over != Over.SIZE) {
            problems.add("--robust gives thresholds of size, so it cannot go with --over " + over + ".");
        }
        if (robust && !choice.isFree()) {
            problems.add("--robust makes its own choices, so it cannot go with a protocol or a policy.");
        }
    }

    private Table table(Planner planner, Operation op, Over over) {
        if (over == Over.RANKS) {
            if (sizeBytes == null && op.fixedSizeBytes().isEmpty()) {
                throw new InputException("--over ranks needs --size, the payload of each origin.");
            }
            int ranks = op.conditions().ranks();
            return RankTables.of(planner, op, ranks > 2 ? ranks : RankTables.DEFAULT_MOST_RANKS, tolerance);
        }
        if (over == Over.BLOCK) {
            return Tables.overBlock(planner, op, tolerance);
        }
        return robust ? Tables.robust(planner, op, tolerance) : Tables.overSize(planner, op, tolerance);
    }

    static final class OverConverter implements ITypeConverter<Over> {
        @Override
        public Over convert(String text) {
            return Words.parse(text, "an axis", Over.class, Map.of("size,ranks", Over.MAP, "ranks,size", Over.MAP));
        }
    }
}
