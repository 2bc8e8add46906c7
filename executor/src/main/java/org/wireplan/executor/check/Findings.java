package org.wireplan.executor.check;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What has gone wrong in a run, each thing as a sentence. */
public final class Findings {
    private static final int MAX_PROBLEMS = 10;

    /** Whether buffers are filled and compared. */
    public final boolean checksBytes;

    private final Set<String> problems = new LinkedHashSet<>();

    public Findings(boolean checksBytes) {
        this.checksBytes = checksBytes;
    }

    public void report(String problem) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(problem);
        }
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }
}
