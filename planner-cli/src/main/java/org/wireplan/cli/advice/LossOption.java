package org.wireplan.cli.advice;

import picocli.CommandLine.Option;

/** {@code --allow-loss}: the user asks for a trade. */
final class LossOption {
    @Option(
            names = "--allow-loss",
            description = "Advise a setting for its gain even if another operation or goal loses by it, or may.")
    private boolean allowed;

    boolean isAllowed() {
        return allowed;
    }
}
