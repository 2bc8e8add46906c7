package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names the files that users bring along with their measurements, and which hold none. */
final class OtherFiles {
    static final String UNKNOWN = "it holds no table of sizes and times. Wireplan reads OSU, IMB, perftest,"
            + " ucx_perftest, NetPIPE, fabtests, and a table with a header such as size,time_us. For columns of other"
            + " names, add --column size=NAME and --column time=NAME.";

    private static final Pattern COLLECTIVE =
            Pattern.compile("(?i)reduce|gather|scatter|all[-_ ]?to[-_ ]?all|barrier|broadcast|bcast|collect|neighbor");

    private record Kind(Pattern trace, String reason) {
        Kind(String trace, String reason) {
            this(Pattern.compile(trace, Pattern.MULTILINE), reason);
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("\\A\\s*+\\z", "it is empty."),
            new Kind("\\x00", "it is not text. Save a spreadsheet as CSV, and unpack an archive."),
            new Kind(
                    "# +(?:Memory domain|Transport):",
                    "it is a device dump of ucx_info -d, which holds no measurements. Give it to wireplan import."),
            new Kind(
                    "\\bfi_(?:info|ep_attr|tx_attr|domain_attr):|protocol: FI_PROTO",
                    "it is a device dump of fi_info, which holds no measurements. Give it to wireplan import."),
            new Kind("# UCP endpoint", "it is an endpoint's description by ucx_info -e, which holds no measurements."),
            new Kind(
                    "# (?:Library version|Version \\d|UCT version|Timer frequency)|\\bUCX_\\w+=.*\\n(?:#.*\\n|\\n){0,40}UCX_",
                    "it lists UCX's settings or build, and holds no measurements."),
            new Kind(
                    "MPICH Version:|^\\h*+MPIR_CVAR_\\w+\\h*=.*SCOPE_",
                    "it lists MPICH's settings or build, and holds no measurements."),
            new Kind("^\\w++ -t \\w+", "it is a batch file for ucx_perftest, not its output."),
            new Kind("^format: \\d", "it is a profile, not a benchmark's output. Pass it with --profile."),
            new Kind(
                    "# OSU |# Benchmarking |(?:BW|Latency) Test$", "the benchmark stopped before it printed a table."));

    private OtherFiles() {}

    static Optional<String> identify(String text) {
        return KINDS.stream()
                .filter(kind -> kind.trace().matcher(text).find())
                .map(Kind::reason)
                .findFirst();
    }

    static boolean isCollective(String benchmark) {
        return COLLECTIVE.matcher(benchmark).find();
    }
}
