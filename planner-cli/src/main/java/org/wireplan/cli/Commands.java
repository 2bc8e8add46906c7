package org.wireplan.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.cli.advice.AuditCommand;
import org.wireplan.cli.advice.CalibrateCommand;
import org.wireplan.cli.advice.DiagnoseCommand;
import org.wireplan.cli.advice.ExportCommand;
import org.wireplan.cli.advice.KnobsCommand;
import org.wireplan.cli.advice.TuneCommand;
import org.wireplan.cli.compare.CompareCommand;
import org.wireplan.cli.compare.ReportCommand;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.plan.PlanCommand;
import org.wireplan.cli.plan.SensitivityCommand;
import org.wireplan.cli.plan.TableCommand;
import org.wireplan.cli.profile.ImportCommand;
import org.wireplan.cli.profile.ProfilesCommand;
import org.wireplan.cli.run.RunCommand;
import org.wireplan.cli.run.ValidateCommand;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The list of commands. A model costs start-up time, so only that of the command being run is built. */
final class Commands {
    private static final Map<String, Class<?>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("plan", PlanCommand.class);
        ALL.put("table", TableCommand.class);
        ALL.put("compare", CompareCommand.class);
        ALL.put("sensitivity", SensitivityCommand.class);
        ALL.put("run", RunCommand.class);
        ALL.put("validate", ValidateCommand.class);
        ALL.put("profiles", ProfilesCommand.class);
        ALL.put("audit", AuditCommand.class);
        ALL.put("export", ExportCommand.class);
        ALL.put("knobs", KnobsCommand.class);
        ALL.put("import", ImportCommand.class);
        ALL.put("calibrate", CalibrateCommand.class);
        ALL.put("diagnose", DiagnoseCommand.class);
        ALL.put("tune", TuneCommand.class);
        ALL.put("report", ReportCommand.class);
        ALL.put("completion", CompletionCommand.class);
        ALL.put("manual", ManualCommand.class);
    }

    private Commands() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static String summary(String name) {
        return type(name).getAnnotation(Command.class).description()[0];
    }

    static CommandLine model(String name) {
        CommandLine line = new CommandLine(type(name));
        line.setCommandName("wireplan " + name);
        configure(line);
        return line;
    }

    /** Every command under one root. */
    static CommandLine wholeModel() {
        CommandLine root = new CommandLine(CommandSpec.create().name("wireplan").mixinStandardHelpOptions(true));
        ALL.forEach((name, type) -> root.addSubcommand(name, new CommandLine(type).setCommandName(name)));
        configure(root);
        return root;
    }

    private static Class<?> type(String name) {
        Class<?> type = ALL.get(name);
        if (type == null) {
            throw new InputException("\"" + name + "\" is not a command." + Nearest.hint(name, names())
                    + " Expected one of: " + String.join(", ", names()) + ".");
        }
        return type;
    }

    private static void configure(CommandLine line) {
        Converters.register(line);
        CommandSpec spec = line.getCommandSpec();
        spec.parser()
                .collectErrors(true)
                .unmatchedArgumentsAllowed(true)
                .expandAtFiles(false)
                .posixClusteredShortOptionsAllowed(false);
        spec.usageMessage()
                .width(100)
                .longOptionsMaxWidth(28)
                .abbreviateSynopsis(true)
                .sortOptions(false);
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .order(2)
                    .description("Show this help.")
                    .build());
        }
        for (CommandLine nested : line.getSubcommands().values()) {
            configure(nested);
        }
    }
}
