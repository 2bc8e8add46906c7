package org.wireplan.tune;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.codehaus.plexus.util.FileUtils;
import org.wireplan.input.InputException;

/** A scratch folder in which programs are run. Closing it removes the folder. */
final class ScratchDirectory implements AutoCloseable {
    private final Rig rig;
    private final Path folder;

    /** Under a launcher the folder is in the working directory, which a cluster's nodes share; /tmp they do not. */
    ScratchDirectory(Rig rig) {
        this.rig = rig;
        Path parent = Path.of(rig.isLocal() ? temporary(rig) : "").toAbsolutePath();
        try {
            folder = Files.createTempDirectory(parent, ".wireplan-tune-");
        } catch (IOException e) {
            throw new InputException("The benchmarks need a scratch folder, and none can be made in " + parent + "."
                    + (rig.isLocal() ? " Name another in TMPDIR." : ""));
        }
    }

    /** Java's own temporary folder does not follow the variable. */
    private static String temporary(Rig rig) {
        String named = rig.environment().getOrDefault("TMPDIR", "");
        return named.isBlank() ? System.getProperty("java.io.tmpdir") : named;
    }

    /** What a program printed, and how it ended. */
    record Outcome(List<String> lines, boolean ended, boolean succeeded) {

        /** The line that best says what went wrong. */
        String complaint() {
            return lines.stream()
                    .filter(line -> line.matches("(?i).*wireplan:.*"))
                    .findFirst()
                    .or(() -> lines.stream()
                            .filter(line -> line.matches("(?i).*(error|fatal|abort|not found|not available|denied).*"))
                            .findFirst())
                    .or(() -> lines.stream().filter(line -> !line.isBlank()).reduce((first, last) -> last))
                    .map(line -> line.replaceFirst("^.*UCX +(ERROR|WARN) +", "").replaceAll("\\p{Cntrl}", " "))
                    .map(line -> line.substring(0, Math.min(line.length(), 300)).strip())
                    .orElse("it printed nothing");
        }
    }

    Path folder() {
        return folder;
    }

    Outcome run(Command command, long limitNanos) throws InterruptedException {
        try (Child child = new Child(command, rig.environment(), folder.resolve("run.log"))) {
            boolean ended = child.await(limitNanos);
            return new Outcome(child.output(), ended, child.succeeded());
        }
    }

    void write(String name, List<String> lines) {
        try {
            Files.write(folder.resolve(name), lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies one of the files that ship beside this class. */
    void unpack(String name) {
        try (InputStream in = Objects.requireNonNull(ScratchDirectory.class.getResourceAsStream(name))) {
            Files.copy(in, folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does what it can: a file that NFS still holds must not cost the user the measurements. */
    @Override
    public void close() {
        try {
            FileUtils.deleteDirectory(folder.toFile());
        } catch (IOException e) {
            folder.toFile().deleteOnExit();
        }
    }
}
