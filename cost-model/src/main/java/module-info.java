/** Prices schedules, chooses among them and compares machines. */
module org.wireplan.costmodel {
    requires transitive org.wireplan.protocols;

    exports org.wireplan.cost;
    exports org.wireplan.explain;
    exports org.wireplan.plan;
}
