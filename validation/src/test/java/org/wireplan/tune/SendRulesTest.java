package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;

class SendRulesTest {
    private static SendRules of(Library library, String stack, boolean oneNode) {
        return new SendRules(library, Settings.parse(stack), oneNode);
    }

    private static Set<String> variables(SendRules rules) {
        return rules.forcings(Goal.LATENCY).stream()
                .flatMap(forcing -> forcing.settings().variables().keySet().stream())
                .collect(Collectors.toSet());
    }

    @Test
    void ob1IsTunedInTheBtlThatCarriesTheSends() {
        SendRules node = of(Library.OPEN_MPI, "OMPI_MCA_pml=ob1", true);

        assertThat(node.table(Settings.DEFAULTS, Goal.LATENCY).starts())
                .isEqualTo(Map.of(0L, "send_inline", 257L, "eager", 4017L, "rget"));
        assertThat(variables(node)).containsExactlyInAnyOrder("OMPI_MCA_btl_sm_eager_limit", "OMPI_MCA_smsc");
        assertThat(variables(of(Library.OPEN_MPI, "OMPI_MCA_pml=ob1", false)))
                .containsExactly("OMPI_MCA_btl_tcp_eager_limit");
    }

    @Test
    void libfabricIsTunedBeneathEitherMpi() {
        assertThat(variables(of(Library.MPICH, "FI_PROVIDER=verbs;ofi_rxm", false)))
                .contains("FI_OFI_RXM_SAR_LIMIT", "MPIR_CVAR_CH4_OFI_EAGER_THRESHOLD");
        assertThat(variables(of(Library.OPEN_MPI, "OMPI_MCA_pml=cm FI_PROVIDER=cxi", false)))
                .contains("FI_CXI_RDZV_THRESHOLD")
                .allMatch(name -> name.startsWith("FI_CXI_"));
        assertThat(of(Library.OPEN_MPI, "OMPI_MCA_pml=ucx", false).areKnown()).isFalse();
    }

    @Test
    void aSettingIsCheckedOnEveryOperationThatItMoves() {
        assertThat(Fixtures.SEND.sideEffectsOf(Settings.of("UCX_RNDV_THRESH", "8192")))
                .containsExactly(Fixtures.SEND.otherGoal());
        assertThat(Fixtures.PUT.sideEffectsOf(Settings.of("UCX_ZCOPY_THRESH", "0")))
                .hasSize(5)
                .contains(Fixtures.SEND, Fixtures.SEND.otherGoal());
    }
}
