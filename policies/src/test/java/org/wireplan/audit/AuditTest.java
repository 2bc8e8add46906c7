package org.wireplan.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

class AuditTest {
    private static final HardwareProfile TEXTBOOK = Profiles.load("textbook").profile();
    private static final Operation PLAIN = Operation.of(OperationKind.PUT, 1 << 18);

    @Test
    void findsTheLossAndTheKnobThatMendsIt() {
        Operation halo = PLAIN.withTargetLayout(Layout.strided(8192, 16384));
        Operation memset = Operation.of(OperationKind.MEMSET, 8);

        Audit audit = Audit.of(
                Library.MPICH.policy(),
                TEXTBOOK,
                List.of(new Demand(PLAIN, 1), new Demand(halo, 1), new Demand(memset, 1)));

        assertThat(audit.leftOut()).containsOnlyKeys(memset);
        assertThat(audit.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.worst().demand().op()).isEqualTo(halo);
            assertThat(finding.worst().protocol()).isEqualTo("am_rdma_read");
            Finding.Mend mend = finding.mend().orElseThrow();
            assertThat(mend.changes().get(0).knob().name()).isEqualTo("MPIR_CVAR_CH4_IOV_DENSITY_MIN");
            assertThat(Long.parseLong(mend.changes().get(0).value())).isLessThanOrEqualTo(8192);
            assertThat(mend.here().max()).isLessThan(1e-9);
        });
    }

    @Test
    void noKnobGivesGasnetAWrite() {
        Audit audit = Audit.of(Library.GASNET.policy(), TEXTBOOK, List.of(new Demand(PLAIN.withSize(8), 1)));

        assertThat(audit.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.mend()).isEmpty());
    }

    @Test
    void aKnobIsOfferedOnlyIfItsGainWeighsEnough() {
        Operation put = PLAIN.withTargetLayout(Layout.strided(8192, 16384));

        KnobSearch rare =
                KnobSearch.of(Library.MPICH.policy(), TEXTBOOK, List.of(new Demand(PLAIN, 1e6), new Demand(put, 1)));
        KnobSearch common =
                KnobSearch.of(Library.MPICH.policy(), TEXTBOOK, List.of(new Demand(PLAIN, 1), new Demand(put, 1)));

        assertThat(rare.changes()).isEmpty();
        assertThat(common.changes()).singleElement().asString().startsWith("MPIR_CVAR_CH4_IOV_DENSITY_MIN=");
    }
}
