package org.wireplan.benchmarks;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The real time that SimGrid's SMPI takes to simulate a put or an allreduce. Its start-up is left out. */
final class Smpi {
    private static final Path FOLDER = Path.of("benchmarks", "target", "smpi");

    private Smpi() {}

    static void build() {
        List.of("put_stream.c", "allreduce.c", "two_hosts.xml", "cluster.xml").forEach(Smpi::unpack);
        for (String program : List.of("put_stream", "allreduce")) {
            Processes.run(FOLDER, List.of("smpicc", "-O2", program + ".c", "-o", program));
        }
    }

    /** One run of a program that {@link #build} has made. */
    static double nanosPerPut() {
        return run("-np 2 -platform two_hosts.xml ./put_stream " + Execute.PUTS);
    }

    /** By recursive doubling, as the executor's is. */
    static double nanosPerAllreduce() {
        return run("-np " + Execute.ALLREDUCE_RANKS
                + " -platform cluster.xml --cfg=smpi/allreduce:rdb --cfg=smpi/privatization:no ./allreduce "
                + Execute.ALLREDUCE_BYTES);
    }

    /** The executor does not time the program's own code either. */
    private static double run(String arguments) {
        String command = "smpirun --cfg=smpi/simulate-computation:no --log=root.thres:error " + arguments;
        return Double.parseDouble(
                Processes.run(FOLDER, List.of(command.split(" "))).output());
    }

    private static void unpack(String name) {
        try (InputStream in = Objects.requireNonNull(Smpi.class.getResourceAsStream(name), name)) {
            Files.copy(in, Files.createDirectories(FOLDER).resolve(name), REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
