package org.wireplan.measurement;

/** One tool's table. A new tool is one such class and one line in {@link LogReader}. */
interface Format {
    /** Whether a table starts at this line. */
    boolean opens(String line);

    /** The same, for a format that must see the lines under its header, or the user's choices. */
    default boolean opens(Log log, int index) {
        return opens(log.line(index));
    }

    /** Whether that line names columns. If not, it is the first row already. */
    default boolean hasHeader() {
        return true;
    }

    /** Turns the section into curves, or declines it. */
    void read(Section section);
}
