/** Where predictions meet observations: validate, calibrate, diagnose and tune. */
module org.wireplan.validation {
    requires transitive org.wireplan.executor;
    requires transitive org.wireplan.policies;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.csv;
    requires commons.math3; // It has no module name of its own, which Maven warns of.
    requires java.management;
    requires org.codehaus.plexus.util;

    exports org.wireplan.calibrate;
    exports org.wireplan.diagnose;
    exports org.wireplan.measurement;
    exports org.wireplan.step;
    exports org.wireplan.tune;
    exports org.wireplan.validate;
}
