/** Runs schedules over a simulated fabric, moving real bytes off-heap. */
module org.wireplan.executor {
    requires transitive org.wireplan.protocols;
    requires com.fasterxml.jackson.core;
    requires java.management;
    requires jdk.management;

    exports org.wireplan.executor;
}
