package org.wireplan.cli;

import java.util.ArrayList;
import java.util.Collections;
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

    private static final Map<String, List<String>> BY_TASK = new LinkedHashMap<>();

    static {
        add("Choose a protocol", "plan", PlanCommand.class);
        add("Choose a protocol", "table", TableCommand.class);
        add("Fix a slow library", "diagnose", DiagnoseCommand.class);
        add("Fix a slow library", "tune", TuneCommand.class);
        add("Fix a slow library", "audit", AuditCommand.class);
        add("Fix a slow library", "export", ExportCommand.class);
        add("Fix a slow library", "knobs", KnobsCommand.class);
        add("Compare machines", "compare", CompareCommand.class);
        add("Compare machines", "sensitivity", SensitivityCommand.class);
        add("Compare machines", "report", ReportCommand.class);
        add("Describe your machine", "profiles", ProfilesCommand.class);
        add("Describe your machine", "import", ImportCommand.class);
        add("Describe your machine", "calibrate", CalibrateCommand.class);
        add("Check the model", "run", RunCommand.class);
        add("Check the model", "validate", ValidateCommand.class);
        add("Set up your shell", "completion", CompletionCommand.class);
        add("Set up your shell", "manual", ManualCommand.class);
    }

    private Commands() {}

    private static void add(String task, String name, Class<?> type) {
        ALL.put(name, type);
        BY_TASK.computeIfAbsent(task, first -> new ArrayList<>()).add(name);
    }

    static Map<String, List<String>> byTask() {
        return Collections.unmodifiableMap(BY_TASK);
    }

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
