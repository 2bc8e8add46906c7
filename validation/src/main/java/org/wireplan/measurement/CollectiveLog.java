package org.wireplan.measurement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.OperationKind;

/** A table of one collective's times by size, in a benchmark's log. */
final class CollectiveLog {
    private static final Pattern OTHER_FORM = Pattern.compile(
            "(?i)v$|w$|block|local|non-?blocking|persistent|neighbor|nccl|xccl|rccl|shmem|upc|^(?:osu_)?i(?!n)");

    private CollectiveLog() {}

    /** The blocking MPI collective that a benchmark's title names, if it is one that is modelled. */
    static Optional<OperationKind> kind(String title) {
        String name = title.replaceAll("(?i)\\b(?:MPI(?:-\\w+)?|Latency|Personalized|Exchange)\\b", "")
                .strip();
        return OTHER_FORM.matcher(name).find()
                ? Optional.empty()
                : OperationKind.named(name.replace(' ', '-')).filter(OperationKind::isCollective);
    }

    /** Without a count of ranks from the table or the command, it is left out. */
    static void add(
            Section section, Operation shape, Optional<Integer> stated, Function<Row, @Nullable Point> reading) {
        Optional<Integer> ranks = stated.or(() -> Launch.ranks(section));
        if (ranks.isEmpty()) {
            section.decline("the log does not say how many ranks ran this " + shape.kind()
                    + ". Say so, as in --benchmark 'mpirun -np 64 --map-by ppr:4:node'.");
            return;
        }
        Operation op = shape.withRanks(ranks.get(), Launch.ranksPerNode(section, ranks.get()));
        Log log = section.log();
        List<Point> points = section.points(reading);
        Map<String, String> variables = log.variablesAt(section.firstRow() - 1);
        if (points.isEmpty()) {
            section.skipEmpty(shape.kind().toString());
        }
        for (Point point : points) {
            Operation sized = op.withDatatype(
                            point.sizeBytes() % op.unitBytes() == 0
                                    ? op.elements().datatype()
                                    : Datatype.UINT8)
                    .withSize(point.sizeBytes());
            log.add(new CollectiveTime(
                    log.file(),
                    section.firstRow(),
                    sized,
                    Optional.empty(),
                    "",
                    0,
                    variables,
                    point.nanos(),
                    section.notes()));
        }
    }
}
