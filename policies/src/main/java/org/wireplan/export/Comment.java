package org.wireplan.export;

/** Makes a user's text safe within a comment of a shell or of C. */
final class Comment {
    private static final int LONGEST = 48;

    private Comment() {}

    /** A whole line, for a block comment of C. */
    static String inC(String text) {
        return text.replaceAll("[^ -~]", "_").replaceAll("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?)(?=\\?)", " ");
    }

    /** Only what can neither end a comment or a line, nor run if the comment's mark were lost. */
    static String safe(String text) {
        String plain = text.replaceAll("[^A-Za-z0-9 _.,:+=-]", "_");
        return plain.length() <= LONGEST ? plain : plain.substring(0, LONGEST) + "...";
    }
}
