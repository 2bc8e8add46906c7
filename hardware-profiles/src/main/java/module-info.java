/** What a machine is: units, profiles, and reading, writing and importing them. */
@SuppressWarnings("module") // The modules named after "to" are built later.
module org.wireplan.profiles {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.yaml;
    requires com.fasterxml.jackson.dataformat.csv;
    requires com.github.albfernandez.juniversalchardet;
    requires org.apache.commons.text;
    requires org.yaml.snakeyaml;

    exports org.wireplan.device;
    exports org.wireplan.input;
    exports org.wireplan.input.printed to
            org.wireplan.protocols,
            org.wireplan.validation;
    exports org.wireplan.input.table to
            org.wireplan.protocols,
            org.wireplan.validation;
    exports org.wireplan.profile;
    exports org.wireplan.units;
    exports org.wireplan.words to
            org.wireplan.protocols,
            org.wireplan.costmodel,
            org.wireplan.executor,
            org.wireplan.policies,
            org.wireplan.validation;
    exports org.wireplan.yaml to
            org.wireplan.protocols;
}
