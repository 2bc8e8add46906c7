/** What UCX, MPICH, Open MPI, libfabric and GASNet choose, what that costs, and which setting mends it. */
@SuppressWarnings("module") // The module named after "to" is built later.
module org.wireplan.policies {
    requires transitive org.wireplan.costmodel;
    requires com.fasterxml.jackson.databind;

    exports org.wireplan.advice;
    exports org.wireplan.audit;
    exports org.wireplan.export;
    exports org.wireplan.knob;
    exports org.wireplan.policy;
    exports org.wireplan.policy.mpich to
            org.wireplan.validation;
    exports org.wireplan.policy.openmpi to
            org.wireplan.validation;
    exports org.wireplan.policy.ucx to
            org.wireplan.validation;
}
