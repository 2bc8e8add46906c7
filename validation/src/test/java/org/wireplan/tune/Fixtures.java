package org.wireplan.tune;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

final class Fixtures {
    static final Scenario SEND = new Scenario(Library.UCX, OperationKind.SEND, Goal.LATENCY);
    static final Scenario PUT = new Scenario(Library.UCX, OperationKind.PUT, Goal.LATENCY);

    private Fixtures() {}

    static TextFile resource(String name) {
        return TextFile.read(name, Fixtures.class.getResourceAsStream(name));
    }

    static Path script(Path path, String body) throws IOException {
        Files.writeString(path, "#!/bin/sh\n" + body);
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
}
