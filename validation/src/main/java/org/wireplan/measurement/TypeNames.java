package org.wireplan.measurement;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Datatype;

/** Datatypes as MPI, libfabric and Julia name them. */
final class TypeNames {
    private TypeNames() {}

    /** Null for one that Wireplan does not have. */
    static @Nullable Datatype parse(String name) {
        String type = name.toLowerCase(Locale.ROOT).replaceAll("^(?:mpi|fi)_|_t$", "");
        return switch (type) {
            case "char", "signed_char", "byte" -> Datatype.INT8;
            case "int" -> Datatype.INT32;
            case "long", "long_long", "long_long_int" -> Datatype.INT64;
            default -> type.matches("u?int(?:8|16|32|64)|float(?:32|64)?|double") ? Datatype.parse(type) : null;
        };
    }
}
