package org.wireplan.cli;

/** What {@code wireplan --help} prints. */
final class Overview {
    static final String PURPOSE =
            "Lists the protocols that could carry an operation, prices them, picks the best " + "and says why.";

    private Overview() {}

    static String text() {
        StringBuilder text = new StringBuilder("Usage: wireplan COMMAND [OPTIONS]\n" + PURPOSE + "\n\nCommands:\n");
        for (String name : Commands.names()) {
            text.append("  %-12s%s\n".formatted(name, Commands.summary(name).replace("%%", "%")));
        }
        return text + """

                Try:
                  wireplan plan put 64KiB
                  wireplan table send -p slingshot-11
                  wireplan compare ib-edr efa

                wireplan COMMAND --help lists a command's options, and wireplan --version gives the version.
                Exit status: 0 done, 1 the answer is no, 2 bad usage or input, 70 a fault in Wireplan.
                """;
    }
}
