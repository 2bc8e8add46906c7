package org.wireplan.measurement;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.wireplan.words.Words;

/** A communication library, or a libfabric provider, that a log can betray. */
public enum LoggedLibrary {
    UCX(
            "\\bUCX_[A-Z]|\\bUCX +(?:WARN|INFO|ERROR|DIAG)|\\bucx_perftest|\\bucp_\\w+|(?i:\\bpml[ =]ucx|\\bucx[/-]\\d|-ucx\\b)"),
    MPICH("\\bMPIR_CVAR_|\\bmpiexec\\.mpich|\\bNPmpich|(?i:(?<!cray[-_ ])(?<![a-z])mpich(?:[/-]\\d| version))"),
    OPEN_MPI("\\bOMPI_MCA_|--mca |--allow-run-as-root|(?i:open[ -]?mpi|(?<![a-z])ompi(?![a-z]))"),
    CRAY_MPICH("\\bMPICH_(?:OFI|GNI|SMP|GPU)_|(?i:cray[-_ ]?mpich|cray_(?:ari|gem|shasta))"),
    INTEL_MPI("\\bI_MPI_|MPI startup\\(\\)|(?i:(?<![a-z])impi(?![a-z])|intel(?:\\(R\\))? mpi library|oneapi/mpi)"),
    CXI("\\bFI_CXI_|(?i:(?<![a-z])cxi\\d?(?![a-z])|slingshot[- ]?11)"),
    EFA("\\bFI_EFA_|(?i:(?<![a-z0-9])efa(?![a-z0-9]))");

    private final Pattern trace;

    LoggedLibrary(String trace) {
        this.trace = Pattern.compile(trace);
    }

    /** Reads a name such as {@code open-mpi} or {@code impi}, in any letter case. */
    public static LoggedLibrary parse(String text) {
        return Words.parse(
                text,
                "a library",
                LoggedLibrary.class,
                Map.of(
                        "openmpi", OPEN_MPI,
                        "ompi", OPEN_MPI,
                        "craympich", CRAY_MPICH,
                        "cray", CRAY_MPICH,
                        "intelmpi", INTEL_MPI,
                        "impi", INTEL_MPI,
                        "libfabric-cxi", CXI,
                        "libfabric-efa", EFA));
    }

    static Set<LoggedLibrary> tracedIn(String log) {
        Set<LoggedLibrary> found = EnumSet.noneOf(LoggedLibrary.class);
        for (LoggedLibrary library : values()) {
            if (library.trace.matcher(log).find()) {
                found.add(library);
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
