package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.wireplan.cli.command.MeasurementFiles;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.diagnose.Cliff;
import org.wireplan.diagnose.Cliff.Trial;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.diagnose.Diagnosis.Finding;
import org.wireplan.diagnose.Diagnosis.Outlier;
import org.wireplan.diagnose.GpuRatio;
import org.wireplan.diagnose.Level;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.profile.Goal;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;
import org.wireplan.words.Counted;

/** A diagnosis: each cliff with its cause and remedy, then outliers, GPU ratios and UCX's tables. */
final class DiagnoseAnswer {
    private record In<T>(Curve curve, T item) {}

    private DiagnoseAnswer() {}

    static Answer of(Diagnosis diagnosis, Measurements measurements) {
        List<In<Cliff>> cliffs = new ArrayList<>();
        List<In<Outlier>> outliers = new ArrayList<>();
        for (Finding finding : diagnosis.findings()) {
            finding.cliffs().forEach(cliff -> cliffs.add(new In<>(finding.curve(), cliff)));
            finding.outliers().forEach(outlier -> outliers.add(new In<>(finding.curve(), outlier)));
        }
        Answer answer = new Answer().headline(headline(diagnosis));
        PrescriptionAnswer.describe(diagnosis.level(), answer);
        answer.table("cliffs", data(cliffs));
        answer.table("curves", curves(diagnosis.findings())).field("evidence", "measurement");
        int fewest = cliffs.stream()
                .mapToInt(cliff -> cliff.curve().environment().variables().size())
                .min()
                .orElse(0);
        // Runs under further settings speak through the comparison, and a low level outweighs any cliff.
        cliffs.stream()
                .filter(cliff -> !diagnosis.level().isLow()
                        && cliff.curve().environment().variables().size() == fewest)
                .sorted(Comparator.comparing(In::item, Cliff.GREATEST_FIRST))
                .forEach(cliff -> describe(cliff.curve(), cliff.item(), answer));
        describeOutliers(outliers, answer);
        describeRatios(diagnosis.gpuRatios(), answer);
        describeTables(diagnosis, answer);
        PrescriptionAnswer.describe(diagnosis.contests(), answer);
        MeasurementFiles.describeSkipped(measurements.skipped(), answer);
        PrescriptionAnswer.describe(diagnosis.prescription(), answer);
        Set<String> everywhere = new HashSet<>(
                diagnosis.findings().stream().findFirst().map(Finding::notes).orElse(List.of()));
        diagnosis.findings().forEach(finding -> everywhere.retainAll(finding.notes()));
        diagnosis.findings().stream()
                .flatMap(finding -> finding.notes().stream()
                        .map(note -> everywhere.contains(note)
                                ? note
                                : finding.curve().title() + ": " + note))
                .distinct()
                .forEach(answer::note);
        return cliffs.isEmpty()
                ? answer
                : answer.note(
                        "Causes are inferred from the curves. Use a variable under \"try\" for a trial run, and only those under \"settings\" in your jobs.");
    }

    private static String headline(Diagnosis diagnosis) {
        int count = diagnosis.cliffs().size();
        if (diagnosis.level().isLow()) {
            return "The level is low"
                    + (diagnosis.level().cause() == Level.Cause.UNKNOWN
                            ? ""
                            : ": " + diagnosis.level().cause());
        }
        if (diagnosis.findings().isEmpty()) {
            return "There are protocol tables, but no curve to look for steps in";
        }
        if (count == 0 && diagnosis.findings().stream().allMatch(DiagnoseAnswer::isTooShort)) {
            return "Too few sizes to tell whether there is a step";
        }
        if (diagnosis.findings().stream().allMatch(Finding::erratic)) {
            return "Too erratic to show a step";
        }
        return count == 0 ? "No step found" : Counted.of(count, "step") + " found";
    }

    private static boolean isTooShort(Finding finding) {
        return finding.curve().points().size() < 3;
    }

    private static Table<Finding> curves(List<Finding> findings) {
        return Table.of(findings)
                .column("file", "path", finding -> finding.curve().file())
                .data("tool", finding -> finding.curve().tool())
                .column("benchmark", finding -> finding.curve().title())
                .shown("times", finding -> MeasurementFiles.timing(finding.curve()))
                .column("sizes", "points", finding -> finding.curve().points().size())
                .column("library", "libraries", finding -> finding.observation().libraries())
                .data("goal", finding -> finding.curve().experiment().goal())
                .data("variables", finding -> finding.curve().environment().variables())
                .data("level", finding -> PrescriptionAnswer.fields(finding.level()))
                .column("steps", "cliffs", finding -> finding.cliffs().size());
    }

    private static Table<In<Cliff>> data(List<In<Cliff>> cliffs) {
        return Table.of(cliffs)
                .data("below", in -> in.item().below().sizeBytes())
                .data("above", in -> in.item().above().sizeBytes())
                .data("factor", in -> in.item().factor())
                .data("cause", in -> in.item().cause() + ": " + in.item().explanation())
                .data("advice", in -> in.item().advice() + tryThese(in.item().trials()))
                .data("cause_id", in -> in.item().cause())
                .data("kind", in -> in.item().falls() ? "fall" : "step")
                .data("below_ns", in -> in.item().below().nanos())
                .data("above_ns", in -> in.item().above().nanos())
                .data("gain_ns", in -> in.item().gainNanos())
                .data("rerun", in -> in.item().rerun())
                .data(
                        "suggestions",
                        in -> Table.of(in.item().trials())
                                .data("setting", Trial::assignment)
                                .data("applies", Trial::applies)
                                .data("source", Trial::source))
                .data("path", in -> in.curve().file())
                .data("benchmark", in -> in.curve().title());
    }

    private static String tryThese(List<Trial> settings) {
        return settings.isEmpty()
                ? ""
                : settings.stream().map(Trial::toString).collect(Collectors.joining(", or ", " Try ", ""));
    }

    private static void describe(Curve curve, Cliff cliff, Answer answer) {
        Point slow = cliff.falls() ? cliff.below() : cliff.above();
        List<Map.Entry<String, String>> lines = new ArrayList<>();
        lines.add(Map.entry("cause", cliff.cause() + ". " + cliff.explanation()));
        lines.add(Map.entry(
                "gain",
                "up to " + Cell.ratio(cliff.factor()) + " at " + Sizes.format(slow.sizeBytes()) + ", or "
                        + Times.format(cliff.gainNanos()) + " a message"));
        lines.add(Map.entry("try", cliff.advice()));
        cliff.trials().forEach(setting -> lines.add(Map.entry("", setting.toString())));
        lines.add(Map.entry("confirm", cliff.rerun()));
        answer.heading(curve.title() + ": the time " + (cliff.falls() ? "falls" : "steps up") + " from "
                        + measured(curve, cliff.below()) + " to " + measured(curve, cliff.above()))
                .table(Table.of(lines).shown("", Map.Entry::getKey).shown("", Map.Entry::getValue));
    }

    private static String measured(Curve curve, Point point) {
        String rate = " (" + Bandwidths.format(point.sizeBytes() / point.nanos()) + ")";
        return Times.format(point.nanos()) + (curve.experiment().goal() == Goal.THROUGHPUT ? rate : "") + " at "
                + Sizes.format(point.sizeBytes());
    }

    private static void describeOutliers(List<In<Outlier>> outliers, Answer answer) {
        if (!outliers.isEmpty()) {
            answer.heading("outliers: the curve is smooth without them, so measure these again");
        }
        answer.table(
                "outliers",
                Table.of(outliers)
                        .data("path", in -> in.curve().file())
                        .column("benchmark", in -> in.curve().title())
                        .column("size", in -> Cell.size(in.item().point().sizeBytes()))
                        .column(
                                "measured",
                                "time_ns",
                                in -> Cell.time(in.item().point().nanos()))
                        .column(
                                "expected",
                                "expected_ns",
                                in -> Cell.time(in.item().expectedNanos())));
    }

    private static void describeRatios(List<GpuRatio> ratios, Answer answer) {
        for (GpuRatio ratio : ratios) {
            answer.heading(ratio.host().benchmark() + ": GPU against host memory")
                    .table(rows(ratio))
                    .text(ratio.reading());
        }
        answer.field(
                "gpu_ratios",
                Table.of(ratios)
                        .data("benchmark", ratio -> ratio.host().benchmark())
                        .data("reading", GpuRatio::reading)
                        .data("rows", DiagnoseAnswer::rows));
    }

    private static Table<GpuRatio.Row> rows(GpuRatio ratio) {
        return Table.of(ratio.rows())
                .column("size", row -> Cell.size(row.sizeBytes()))
                .column("host", "host_ns", row -> Cell.time(row.hostNanos()))
                .column("gpu", "gpu_ns", row -> Cell.time(row.gpuNanos()))
                .column("ratio", row -> Cell.ratio(row.ratio()));
    }

    /** Beside a curve, the tables speak through its cliffs; without one, they are the answer. */
    private static void describeTables(Diagnosis diagnosis, Answer answer) {
        if (diagnosis.findings().stream().allMatch(DiagnoseAnswer::isTooShort)) {
            diagnosis
                    .protocolTables()
                    .forEach(table -> answer.heading("UCX: " + table.call()).table(ranges(table)));
        }
        answer.field(
                "protocol_tables",
                Table.of(diagnosis.protocolTables())
                        .data("call", ProtocolTable::call)
                        .data("ranges", DiagnoseAnswer::ranges));
    }

    private static Table<ProtocolTable.Range> ranges(ProtocolTable table) {
        return Table.of(table.ranges())
                .column("from", range -> Cell.size(range.fromBytes()))
                .column("to", range -> range.toBytes() == Long.MAX_VALUE ? null : Cell.size(range.toBytes()))
                .column("protocol", ProtocolTable.Range::protocol);
    }
}
