package org.wireplan.export;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A library's file of rules for its collectives. */
public final class TuningFile {
    private final @Nullable SelectionJson selection;

    private TuningFile(@Nullable SelectionJson selection) {
        this.selection = selection;
    }

    public static TuningFile forOpenMpi() {
        return new TuningFile(null);
    }

    public static TuningFile forMpich(SelectionJson base) {
        return new TuningFile(base);
    }

    /** The variables without which the library would not follow a file at this path. */
    public Map<String, String> variables(String path) {
        return selection == null ? TunedRules.variables(path) : SelectionJson.variables(path);
    }

    /** The rules must be in order of collective, ranks and size. JSON has no place for the comments. */
    public String text(List<SizeRule> rules, List<String> comments) {
        return selection == null ? TunedRules.of(rules, comments) : selection.with(rules);
    }
}
