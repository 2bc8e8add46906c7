/** What can be done on a machine: operations, layouts, workloads and schedules. It knows no time. */
module org.wireplan.protocols {
    requires transitive org.wireplan.profiles;
    requires com.fasterxml.jackson.databind;

    exports org.wireplan.collective;
    exports org.wireplan.layout;
    exports org.wireplan.operation;
    exports org.wireplan.protocol;
    exports org.wireplan.schedule;
    exports org.wireplan.workload;
}
