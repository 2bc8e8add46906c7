package org.wireplan.cli.advice;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.CtrlC;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Format;
import org.wireplan.cli.output.Progress;
import org.wireplan.cli.output.Terminal;
import org.wireplan.export.TuningFile;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.tune.CollectiveRequest;
import org.wireplan.tune.CollectiveTuner;
import org.wireplan.tune.CollectiveTuning;
import org.wireplan.tune.Rig;
import org.wireplan.tune.TuneRequest;
import org.wireplan.tune.Tuner;
import org.wireplan.tune.Tuning;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Measure a real UCX, Open MPI or MPICH and find better settings.",
            "Forces each protocol, puts the thresholds where the costs cross, and recommends the settings only if they"
                    + " then beat the defaults and slow nothing else. It keeps two CPUs busy, and wants an otherwise idle machine."
        })
public final class TuneCommand extends AnsweringCommand {
    private static final int PERCENT = 100;

    @Mixin
    private TuneOptions options = new TuneOptions();

    @Option(names = "--from", paramLabel = "FILE", description = "Tune from saved measurements, and run nothing.")
    private @Nullable String from;

    @Option(names = "--dry-run", description = "Print the commands, and run nothing.")
    private boolean dryRun;

    @Mixin
    private BaseOption base = new BaseOption();

    @Mixin
    private TuneFiles files = new TuneFiles();

    @Override
    public Exit run(Terminal terminal) {
        if (options.namesACollective()) {
            return collective(terminal);
        }
        base.refuse();
        Problems problems = new Problems();
        Supplier<TuneRequest> request = problems.attempt(() -> options.request(terminal));
        Supplier<Rig> rig = problems.attempt(() -> options.rig(terminal));
        if (from != null && (dryRun || options.namesARig())) {
            problems.add("--from runs nothing, so it cannot go with --dry-run, --perftest, --mpicc, --launcher,"
                    + " --budget or --run-limit.");
        }
        if (dryRun) {
            printCommands(Tuner.commands(request.get(), rig.get()), terminal);
            return Exit.DONE;
        }
        TuneFiles.Opened outputs =
                problems.attempt(() -> files.open(terminal, from == null)).get();
        if (from != null) {
            return report(Tuner.fromSaved(request.get(), terminal.read(from)), outputs, false, terminal);
        }
        try (CtrlC ctrlC = new CtrlC()) {
            Tuning tuning = measure(request.get(), rig.get(), terminal);
            return report(tuning, outputs, ctrlC.wasPressed(), terminal);
        }
    }

    private Exit collective(Terminal terminal) {
        if (from != null) {
            throw new InputException(
                    "--from: for a collective, give the saved measurements to wireplan calibrate, and export with that profile.");
        }
        CollectiveRequest request = options.collective(files.start(terminal).map(ProfileDocument::profile));
        Rig rig = options.rig(terminal);
        TuningFile file = base.tuningFile(request.library(), rig.program(), terminal);
        if (dryRun) {
            printCommands(CollectiveTuner.commands(request, file, rig), terminal);
            return Exit.DONE;
        }
        TuneFiles.ForCollective outputs =
                files.openForCollective(request.library() == Library.MPICH ? "json" : "rules", terminal);
        try (CtrlC ctrlC = new CtrlC()) {
            CollectiveTuning tuning;
            try (Progress bar = terminal.progress("Tuning " + request.kind())) {
                tuning = CollectiveTuner.measure(
                        request, file, rig, (step, fraction) -> bar.update(Math.round(fraction * PERCENT), PERCENT));
            }
            Answer answer = CollectiveTuneAnswer.of(tuning, ctrlC.wasPressed());
            Problems unwritten = CollectiveTuneAnswer.write(tuning, file, outputs, answer);
            print(answer, terminal);
            unwritten.check();
            return Exit.of(tuning.verdict() != CollectiveTuning.Verdict.UNFINISHED);
        }
    }

    private void print(Answer answer, Terminal terminal) {
        if (files.usesStandardOutput()) {
            terminal.note(answer.render(format));
        } else {
            terminal.print(answer, format);
        }
    }

    private static Tuning measure(TuneRequest request, Rig rig, Terminal terminal) {
        try (Progress bar = terminal.progress("Tuning " + request.scenario())) {
            return Tuner.measure(request, rig, (step, fraction) -> bar.update(Math.round(fraction * PERCENT), PERCENT));
        }
    }

    private Exit report(Tuning tuning, TuneFiles.Opened outputs, boolean interrupted, Terminal terminal) {
        Answer answer = TuneAnswer.of(tuning);
        Problems unwritten = outputs.write(tuning, interrupted, answer);
        print(answer, terminal);
        unwritten.check();
        return Exit.of(tuning.verdict() != Tuning.Verdict.UNFINISHED);
    }

    private void printCommands(List<String> lines, Terminal terminal) {
        if (format == Format.TEXT) {
            terminal.print(String.join("\n", lines) + "\n");
        } else {
            List<String> commands =
                    lines.stream().filter(line -> !line.startsWith("#")).toList();
            terminal.print(new Answer().verbatim(lines).field("commands", commands), format);
        }
    }
}
