package org.wireplan.cli.output;

import java.util.Map;
import org.wireplan.words.Words;

/** How an answer is printed. */
public enum Format {
    TEXT,
    JSON,
    CSV,
    MARKDOWN;

    public static Format parse(String text) {
        return Words.parse(text, "a format", Format.class, Map.of("md", MARKDOWN));
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
