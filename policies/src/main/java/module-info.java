/** What MPICH, UCX, libfabric BG/Q and GASNet choose, what that costs, and which setting mends it. */
module org.wireplan.policies {
    requires transitive org.wireplan.costmodel;

    exports org.wireplan.audit;
    exports org.wireplan.export;
    exports org.wireplan.knob;
    exports org.wireplan.policy;
}
