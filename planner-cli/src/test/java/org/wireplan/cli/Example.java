package org.wireplan.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The commands that a page gives without their output: in an {@code sh} block, or within a sentence or a table. */
final class Example {
    private static final String PROGRAM = "./wireplan ";
    private static final Pattern IN_TEXT = Pattern.compile("`(\\./wireplan [^`]+)`");
    /** It starts a real library's benchmark. */
    private static final Pattern LIVE_TUNING = Pattern.compile("\\./wireplan tune (?!.*--(from|dry-run)).*");

    private Example() {}

    /** Those that need no other program, in the order of the page. */
    static List<String> in(List<String> page) {
        List<String> found = new ArrayList<>();
        String block = "";
        for (String line : String.join("\n", page).replace("\\\n", "").lines().toList()) {
            if (line.startsWith("```")) {
                block = block.isEmpty() ? line.strip() : "";
            } else if (block.isEmpty()) {
                IN_TEXT.matcher(line).results().forEach(command -> found.add(command.group(1)));
            } else if (block.equals("```sh") && line.startsWith(PROGRAM)) {
                found.add(line);
            }
        }
        found.removeIf(LIVE_TUNING.asMatchPredicate());
        return found;
    }
}
