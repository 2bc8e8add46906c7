package org.wireplan.cli;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Everything that is wrong with a command line, in the words that errors in files use. */
final class UsageErrors {
    /** One thing as different commands take it. Upper case is a parameter, which has no flag. */
    private static final List<List<String>> SYNONYMS = List.of(
            List.of("--size", "--sizes", "SIZE"),
            List.of("--op", "OP"),
            List.of("--policy", "--for", "--library", "LIBRARY"),
            List.of("--against", "--measurements", "-m", "--from", "FILE"));

    private final List<String> problems = new ArrayList<>();
    private final List<String> refusedValues = new ArrayList<>();

    private final Set<String> refusing = new HashSet<>();

    private UsageErrors() {}

    static void check(ParseResult parsed) {
        UsageErrors errors = new UsageErrors();
        for (ParseResult level = parsed; level != null; level = level.subcommand()) {
            level.errors().forEach(errors::add);
            errors.addUnmatched(level);
        }
        if (!errors.problems.isEmpty()) {
            throw new InputException(errors.problems.stream().distinct().toList());
        }
    }

    private void add(Exception error) {
        if (error instanceof OverwrittenOptionException twice) {
            problems.add(name(twice.getOverwritten()) + " is given more than once.");
        } else if (error instanceof ParameterException bad
                && bad.getCause() instanceof InputException cause
                && bad.getArgSpec() != null) {
            // picocli offers every later word to a positional parameter that has refused one.
            if (bad.getArgSpec().isOption() || refusing.add(name(bad.getArgSpec()))) {
                problems.addAll(cause.at(name(bad.getArgSpec())).problems());
            }
            refusedValues.add(bad.getValue());
        } else if (error instanceof MissingParameterException missing) {
            for (ArgSpec arg : missing.getMissing()) {
                boolean named = arg.isOption() && !arg.required();
                problems.add(name(arg)
                        + (named ? " needs a value: " : " is missing: ")
                        + String.join(" ", arg.description()));
            }
        } else {
            problems.add(error.getMessage() + ".");
        }
    }

    private void addUnmatched(ParseResult level) {
        CommandSpec spec = level.commandSpec();
        List<String> words = new ArrayList<>(level.unmatched());
        words.removeAll(refusedValues);
        if (!level.hasSubcommand() && !(spec.userObject() instanceof Subcommand)) {
            Set<String> names = spec.subcommands().keySet();
            problems.add((words.isEmpty()
                            ? spec.qualifiedName() + " needs a command."
                            : "\"" + words.get(0) + "\" is not a command of " + spec.qualifiedName() + "."
                                    + Nearest.hint(words.get(0), names))
                    + " Expected one of: " + String.join(", ", names) + ".");
            return;
        }
        boolean afterUnknownFlag = false;
        for (String word : words) {
            boolean isFlag = word.matches("--?[a-zA-Z].*");
            if (isFlag) {
                problems.add(unknownFlag(word.split("=", -1)[0], spec));
            } else if (!afterUnknownFlag) {
                problems.add("\"" + word + "\" is not expected here. A value with a space in it needs quotes. See "
                        + spec.qualifiedName() + " --help.");
            }
            afterUnknownFlag = isFlag;
        }
    }

    private static String unknownFlag(String flag, CommandSpec spec) {
        String hint = synonym(flag, spec)
                .orElseGet(() -> Nearest.hint(flag, spec.optionsMap().keySet()));
        return flag + " is not an option of " + spec.qualifiedName() + "."
                + (hint.isEmpty() || flag.length() <= 2 ? " See " + spec.qualifiedName() + " --help." : hint);
    }

    private static Optional<String> synonym(String flag, CommandSpec spec) {
        List<String> taken = spec.args().stream().map(UsageErrors::name).toList();
        return SYNONYMS.stream()
                .filter(names -> names.contains(flag))
                .flatMap(List::stream)
                .filter(taken::contains)
                .findFirst()
                .map(name ->
                        name.startsWith("-") ? " Did you mean " + name + "?" : " It takes " + name + " with no flag.");
    }

    private static String name(ArgSpec arg) {
        return arg instanceof OptionSpec option ? option.longestName() : arg.paramLabel();
    }
}
