package org.wireplan.benchmarks;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The real time that SimGrid's SMPI takes to simulate a put. Its start-up is left out. */
final class Smpi {
    private static final Path FOLDER = Path.of("benchmarks", "target", "smpi");

    private Smpi() {}

    static void build() {
        unpack("put_stream.c");
        unpack("two_hosts.xml");
        Processes.run(FOLDER, List.of("smpicc", "-O2", "put_stream.c", "-o", "put_stream"));
    }

    /** One run of the program that {@link #build} has made. */
    static double nanosPerPut() {
        List<String> stream = List.of(
                "smpirun",
                "-np",
                "2",
                "-platform",
                "two_hosts.xml",
                // The executor does not time the program's own code either.
                "--cfg=smpi/simulate-computation:no",
                "--log=root.thres:error",
                "./put_stream",
                String.valueOf(Execute.PUTS));
        return Double.parseDouble(Processes.run(FOLDER, stream).output());
    }

    private static void unpack(String name) {
        try (InputStream in = Objects.requireNonNull(Smpi.class.getResourceAsStream(name), name)) {
            Files.copy(in, Files.createDirectories(FOLDER).resolve(name), REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
