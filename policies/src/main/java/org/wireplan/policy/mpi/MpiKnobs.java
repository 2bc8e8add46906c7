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

/** Each library's own variables, and the libraries that it runs over. */
public final class MpiKnobs {
    private static final String TCP = "Open MPI, btl_tcp_component.c";
    private static final String SM = "Open MPI 5.0 manual, Shared Memory";
    private static final String CRAY = "the library's own MPICH_ENV_DISPLAY listing; meaning from a site's user guide";
    private static final String INTEL = "sites' guides and job scripts; not checked against Intel's reference";

    public static final KnobList OPEN_MPI = new KnobList("open-mpi")
            .over(UcxKnobs.ALL, "over UCX")
            .advise("OMPI_MCA_btl_tcp_eager_limit", SWITCH, "over TCP", TCP, REMOTE, HOST)
            .over(ProviderKnobs.EFA, "on AWS EFA")
            .over(ProviderKnobs.CXI, "on Slingshot 11")
            .advise(
                    "OMPI_MCA_btl_sm_eager_limit",
                    SWITCH,
                    "btl_vader_eager_limit before version 5",
                    SM,
                    NODE,
                    SEND,
                    HOST);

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
        INTEL_MPI.advise(Remedy.of(INTEL_MPI.addUnmodelled("I_MPI_OFFLOAD_RDMA"), DIRECT, INTEL, REMOTE, GPU)
                .setTo("1"));
    }

    private MpiKnobs() {}
}
