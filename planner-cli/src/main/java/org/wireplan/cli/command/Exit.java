package org.wireplan.cli.command;

/** How a command ends. */
public enum Exit {
    DONE(0),
    /** The question was sound and the answer is no: no legal protocol, a failed validation. */
    NO(1),
    BAD_INPUT(2),
    /** A fault in Wireplan itself: EX_SOFTWARE of sysexits.h. */
    FAULT(70);

    public final int status;

    Exit(int status) {
        this.status = status;
    }

    public static Exit of(boolean yes) {
        return yes ? DONE : NO;
    }
}
