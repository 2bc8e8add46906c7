package org.wireplan.policy.mpi;

import static org.wireplan.knob.Lever.DIRECT;
import static org.wireplan.knob.Lever.SWITCH;
import static org.wireplan.knob.Remedy.Scope.GPU;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.NODE;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.SEND;

import org.wireplan.knob.Remedy;
import org.wireplan.policy.libfabric.ProviderKnobs;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.ucx.UcxKnobs;

/** The MPI libraries whose source is closed: their own variables, and the libraries that they run over. */
public final class MpiKnobs {
    private static final String CRAY = "the library's own MPICH_ENV_DISPLAY listing; confirm with man intro_mpi";
    private static final String INTEL = "sites' guides and job scripts; confirm with impi_info";

    public static final KnobList CRAY_MPICH = new KnobList("cray-mpich")
            .over(ProviderKnobs.CXI, "on Slingshot 11")
            .over(ProviderKnobs.RXM, "on Slingshot 10")
            .advise("MPICH_SMP_SINGLE_COPY_SIZE", SWITCH, "", CRAY, NODE, SEND, HOST)
            .advise("MPICH_GPU_IPC_THRESHOLD", SWITCH, "", CRAY, NODE, SEND, GPU);

    public static final KnobList INTEL_MPI = new KnobList("intel-mpi")
            .over(UcxKnobs.ALL, "from 2019 on with the mlx provider", REMOTE, SEND)
            .over(ProviderKnobs.RXM, "from 2019 on with the verbs or tcp provider")
            .advise("I_MPI_EAGER_THRESHOLD", SWITCH, "before 2019", INTEL, REMOTE, HOST)
            .advise("I_MPI_INTRANODE_EAGER_THRESHOLD", SWITCH, "before 2019", INTEL, NODE, SEND, HOST);

    static {
        INTEL_MPI
                .advise(Remedy.of(INTEL_MPI.addUnmodelled("I_MPI_OFFLOAD_RDMA"), DIRECT, INTEL, REMOTE, GPU)
                        .setTo("1"))
                .advise(INTEL_MPI
                        .remedy(
                                "I_MPI_OFFLOAD",
                                DIRECT,
                                "Intel MPI Developer Reference, GPU Support; confirm with impi_info",
                                REMOTE,
                                GPU)
                        .where("with it, since GPU support is off by default")
                        .setTo("1"));
    }

    private MpiKnobs() {}
}
