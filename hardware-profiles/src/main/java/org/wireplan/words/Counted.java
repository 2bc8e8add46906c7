package org.wireplan.words;

/** A number with its noun. */
public final class Counted {
    private Counted() {}

    /** {@code 1 case}, {@code 2 cases}. */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
