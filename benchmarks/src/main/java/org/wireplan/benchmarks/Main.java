package org.wireplan.benchmarks;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;

/** Runs the rows named, or all, from the repository's root. Exits with 1 if a target is missed, and 2 on bad input. */
public final class Main {
    private static final String SHORT = "--short";

    private Main() {}

    public static void main(String[] args) {
        List<String> names = new ArrayList<>(List.of(args));
        boolean isShort = names.removeIf(SHORT::equals);
        try {
            System.exit(run(rows(names), isShort ? Effort.SHORT : Effort.FULL) ? 0 : 1);
        } catch (InputException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    static Set<Row> rows(List<String> names) {
        List<String> known = Stream.of(Row.values()).map(Row::toString).toList();
        Set<Row> rows = names.isEmpty() ? EnumSet.allOf(Row.class) : EnumSet.noneOf(Row.class);
        for (String name : names) {
            if (!known.contains(name)) {
                throw new InputException("\"" + name + "\" is not a row." + Nearest.hint(name, known)
                        + "\nUsage: benchmarks/run [" + SHORT + "] [" + String.join("|", known) + "]...");
            }
            rows.add(Row.valueOf(name.toUpperCase(Locale.ROOT)));
        }
        return rows;
    }

    private static boolean run(Set<Row> rows, Effort effort) {
        System.out.println("Java " + Runtime.version() + " on " + System.getProperty("os.arch") + ", "
                + Runtime.getRuntime().availableProcessors() + " cores"
                + (effort == Effort.SHORT ? ". A short run: the figures are rough." : ""));
        System.out.println(Result.HEADING);
        Jmh jmh = new Jmh(effort);
        boolean allHold = true;
        for (Row row : rows) {
            for (Result result : row.measure(jmh, effort)) {
                System.out.println(result.line());
                allHold &= !result.isMissed();
            }
        }
        return allHold;
    }
}
