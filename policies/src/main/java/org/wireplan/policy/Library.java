package org.wireplan.policy;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.knob.Remedy;
import org.wireplan.policy.bgq.BgqKnobs;
import org.wireplan.policy.bgq.BgqRules;
import org.wireplan.policy.gasnet.GasnetKnobs;
import org.wireplan.policy.gasnet.GasnetRules;
import org.wireplan.policy.libfabric.LibfabricRules;
import org.wireplan.policy.libfabric.ProviderKnobs;
import org.wireplan.policy.mpi.MpiKnobs;
import org.wireplan.policy.mpich.MpichKnobs;
import org.wireplan.policy.mpich.MpichRules;
import org.wireplan.policy.openmpi.OpenMpiKnobs;
import org.wireplan.policy.openmpi.OpenMpiRules;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.ucx.UcxKnobs;
import org.wireplan.policy.ucx.UcxRules;
import org.wireplan.words.Words;

/**
 * A communication library, or a libfabric provider. All have knobs that {@code diagnose} can advise; those with rules
 * can be followed as a policy.
 *
 * <pre>{@code Library.UCX.policy().with("UCX_RNDV_THRESH", "16k")}</pre>
 */
@SuppressWarnings("ImmutableEnumChecker") // Its functions hold no state.
public enum Library {
    UCX(
            () -> UcxKnobs.ALL,
            UcxRules::new,
            "\\bUCX_[A-Z]|\\bUCX +(?:WARN|INFO|ERROR|DIAG)|\\bucx_perftest|\\bucp_\\w+|(?i:\\bpml[ =]ucx|\\bucx[/-]\\d|-ucx\\b)"),
    MPICH(
            () -> MpichKnobs.ALL,
            MpichRules::new,
            "\\bMPIR_CVAR_|\\bmpiexec\\.mpich|\\bNPmpich|(?i:(?<!cray[-_ ])(?<![a-z])mpich(?:[/-]\\d| version))"),
    BGQ(() -> BgqKnobs.ALL, BgqRules::new, "", "bg/q"),
    GASNET(() -> GasnetKnobs.ALL, GasnetRules::new, ""),
    OPEN_MPI(
            () -> OpenMpiKnobs.ALL,
            OpenMpiRules::new,
            "\\bOMPI_MCA_|--mca |--allow-run-as-root|(?i:open[ -]?mpi|(?<![a-z])ompi(?![a-z]))",
            "openmpi",
            "ompi"),
    LIBFABRIC(() -> ProviderKnobs.ALL, LibfabricRules::new, "", "ofi"),
    CRAY_MPICH(
            () -> MpiKnobs.CRAY_MPICH,
            null,
            "\\bMPICH_(?:OFI|GNI|SMP|GPU)_|(?i:cray[-_ ]?mpich|cray_(?:ari|gem|shasta))",
            "craympich",
            "cray"),
    INTEL_MPI(
            () -> MpiKnobs.INTEL_MPI,
            null,
            "\\bI_MPI_|MPI startup\\(\\)|(?i:(?<![a-z])impi(?![a-z])|intel(?:\\(R\\))? mpi library|oneapi/mpi)",
            "intelmpi",
            "impi"),
    CXI(() -> ProviderKnobs.CXI, null, "\\bFI_CXI_|(?i:(?<![a-z])cxi\\d?(?![a-z])|slingshot[- ]?11)", "libfabric-cxi"),
    EFA(() -> ProviderKnobs.EFA, null, "\\bFI_EFA_|(?i:(?<![a-z0-9])efa(?![a-z0-9]))", "libfabric-efa");

    private final Supplier<KnobList> knobs;
    private final @Nullable Function<KnobValues, Rules> rules;
    private final String trace;
    private final List<String> spellings;

    /** {@code trace} is a regular expression that finds the library in a log, or empty. */
    Library(Supplier<KnobList> knobs, @Nullable Function<KnobValues, Rules> rules, String trace, String... spellings) {
        this.knobs = knobs;
        this.rules = rules;
        this.trace = trace;
        this.spellings = List.of(spellings);
    }

    /** Reads a name such as {@code ucx}, {@code open-mpi} or {@code impi}, in any letter case. */
    public static Library parse(String text) {
        Map<String, Library> aliases = new HashMap<>();
        for (Library library : values()) {
            library.spellings.forEach(spelling -> aliases.put(spelling, library));
        }
        return Words.parse(text, "a library", Library.class, aliases);
    }

    /** Those that a benchmark's log shows a trace of. */
    public static Set<Library> tracedIn(String log) {
        Set<Library> found = EnumSet.allOf(Library.class);
        found.removeIf(library -> library.trace.isEmpty()
                || !Pattern.compile(library.trace).matcher(log).find());
        return found;
    }

    /** The variable that a column is named after: in any letter case, and with or without the library's prefix. */
    public static Optional<String> variableNamed(String name) {
        String wanted = name.toUpperCase(Locale.ROOT);
        List<String> known = Stream.of(values())
                .flatMap(library -> Stream.concat(library.knobs().stream(), library.unmodelledKnobs().stream()))
                .filter(knob -> knob.kind() == Knob.Kind.VARIABLE)
                .map(Knob::name)
                .filter(variable -> variable.equalsIgnoreCase(wanted)
                        || (wanted.contains("_")
                                && variable.replaceFirst("^(UCX|OMPI_MCA|MPIR_CVAR(_CH4)?|FI)_", "")
                                        .equalsIgnoreCase(wanted)))
                .distinct()
                .toList();
        String spelled = wanted.startsWith("OMPI_MCA_")
                ? "OMPI_MCA_" + name.substring("OMPI_MCA_".length()).toLowerCase(Locale.ROOT)
                : wanted;
        return known.size() == 1
                ? Optional.of(known.get(0))
                : KnobSetting.shownIn(spelled + "=1").keySet().stream()
                        .filter(spelled::equals)
                        .findFirst();
    }

    /** The names of those that pass a test, as in "mpich, ucx or gasnet". */
    public static String names(Predicate<Library> test) {
        return String.join(
                        ", ",
                        Stream.of(values()).filter(test).map(Library::toString).toList())
                .replaceFirst(", (?!.*,)", " or ");
    }

    /** The settings that its rules read. */
    public List<Knob<?>> knobs() {
        return knobs.get().knobs();
    }

    /** Its other variables that Wireplan knows, and those of the libraries beneath it. A policy passes over them with a note. */
    public List<Knob<?>> unmodelledKnobs() {
        return knobs.get().unmodelled();
    }

    /** The likeliest first, with those of the libraries beneath it. */
    public List<Remedy> remedies() {
        return knobs.get().remedies();
    }

    public boolean runsOverOthers() {
        return knobs.get().runsOverOthers();
    }

    public boolean hasRules() {
        return rules != null;
    }

    /** The policy with every knob at its default. Throws an {@code InputException} for a library without rules. */
    public LibraryPolicy policy() {
        return new LibraryPolicy(this, KnobValues.defaults(knobs.get()));
    }

    Rules rules(KnobValues values) {
        if (rules == null) {
            throw new InputException(
                    "Wireplan does not know how " + this + " chooses. It can follow " + names(Library::hasRules) + ".");
        }
        return rules.apply(values);
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
