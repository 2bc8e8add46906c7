package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Remedy;
import org.wireplan.profile.Profiles;

/** Every variable that Wireplan can print exists in the library. Each test is skipped without a release that is modelled. */
class RealVariablesTest {
    /** No build here has the cxi provider. These were checked against libfabric 2.6.0's prov/cxi/src/cxip_info.c. */
    private static final Set<String> CHECKED_IN_THE_SOURCE = Set.of(
            "FI_CXI_RDZV_THRESHOLD",
            "FI_CXI_RDZV_GET_MIN",
            "FI_CXI_RDZV_EAGER_SIZE",
            "FI_CXI_DISABLE_NON_INJECT_MSG_IDC",
            "FI_CXI_DISABLE_NON_INJECT_RMA_IDC");

    @Test
    void ofUcx() throws IOException {
        assumeVersion(Installed.output("ucx_info -v", Map.of()), "ersion:? ?=?1\\.[2-9]\\d\\.");
        check("UCX_", Installed.output("ucx_info -c", Map.of()) + Installed.output("ucx_info -f", Map.of()), "%s");
    }

    @Test
    void ofOpenMpi() throws IOException {
        String listing = Installed.output("ompi_info --all --parsable", Map.of());
        assumeVersion(listing, "ompi:version:full:5\\.");
        check("OMPI_MCA_", listing.replace(":param:", ":OMPI_MCA_"), ":%s:value:");
    }

    @Test
    void ofMpich() throws IOException {
        assumeVersion(Installed.output("mpichversion", Map.of()), "Version:\\s+5\\.");
        check("MPIR_CVAR_", Installed.output("mpivars", Map.of()), "%s");
    }

    @Test
    void ofLibfabric() throws IOException {
        assumeVersion(Installed.output("fi_info --version", Installed.withTheirLibraries()), "libfabric: 2\\.");
        check("FI_", Installed.output("fi_info -e", Installed.withTheirLibraries()), "# %s:");
    }

    private static void assumeVersion(String output, String pattern) {
        assumeTrue(
                Pattern.compile(pattern).matcher(output).find(),
                "the installed release is older than the one that is modelled");
    }

    private static void check(String prefix, String listing, String form) {
        List<String> printed = Stream.of(Library.values())
                .flatMap(RealVariablesTest::printed)
                .filter(knob -> knob.kind() == Knob.Kind.VARIABLE)
                .map(Knob::name)
                .filter(name -> name.startsWith(prefix) && !CHECKED_IN_THE_SOURCE.contains(name))
                .distinct()
                .toList();

        assertThat(printed).hasSizeGreaterThan(10);
        assertThat(printed)
                .filteredOn(name -> !Pattern.compile(form.formatted(name) + (form.endsWith("%s") ? "\\b" : ""))
                        .matcher(listing)
                        .find())
                .isEmpty();
    }

    /** MPICH's are those of its default version. */
    private static Stream<Knob<?>> printed(Library library) {
        List<Knob<?>> knobs = library == Library.MPICH
                ? library.policy().knobsOn(Profiles.load("textbook").profile())
                : library.knobs();
        return Stream.concat(knobs.stream(), library.remedies().stream().map(Remedy::knob));
    }
}
