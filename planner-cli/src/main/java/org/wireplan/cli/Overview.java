package org.wireplan.cli;

/** What {@code wireplan --help} prints. */
final class Overview {
    static final String PURPOSE =
            "Predicts which protocol moves your data fastest, and finds the settings that make a library use it.";

    private Overview() {}

    static String text() {
        StringBuilder text = new StringBuilder("Usage: wireplan COMMAND [OPTIONS]\n" + PURPOSE + "\n");
        Commands.byTask().forEach((task, names) -> {
            text.append("\n" + task + ":\n");
            names.forEach(name -> text.append(
                    "  %-13s%s\n".formatted(name, Commands.summary(name).replace("%%", "%"))));
        });
        return text + """

                wireplan COMMAND --help lists a command's options, and wireplan --version gives the version.
                Exit status: 0 done, 1 the answer is no, 2 bad usage or input, 70 a fault in Wireplan.

                Examples:
                  wireplan plan put 64KiB
                  wireplan diagnose osu_latency.log
                  wireplan compare ib-hdr efa
                """;
    }
}
