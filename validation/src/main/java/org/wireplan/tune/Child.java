package org.wireplan.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.wireplan.input.InputException;

/** A running program. Closing it ends the program and all that it started. */
final class Child implements AutoCloseable {
    private static final long POLL_NANOS = 200_000_000;
    private static final long GRACE_NANOS = 1_000_000_000;
    private static final int MOST_OUTPUT = 16 << 20;

    private final Process process;
    private final Path log;

    /** Remembered while the program lives: once it has ended, its orphans can no longer be told from strangers. */
    private final Set<ProcessHandle> family = new LinkedHashSet<>();

    Child(Command command, Map<String, String> environment, Path log) {
        ProcessBuilder builder =
                new ProcessBuilder(command.words()).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().putAll(command.settings().variables());
        this.log = log;
        try {
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new InputException(command.words().get(0) + " cannot be started: " + e.getMessage());
        }
        family.add(process.toHandle());
    }

    /** Whether the program ended by itself within the time, without flooding its log. */
    boolean await(long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        while (!process.waitFor(Math.min(POLL_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS)) {
            process.descendants().forEach(family::add);
            if (System.nanoTime() - deadline >= 0 || log.toFile().length() > MOST_OUTPUT) {
                return false;
            }
        }
        return true;
    }

    boolean succeeded() {
        return !process.isAlive() && process.exitValue() == 0;
    }

    /** Standard output and standard error so far. */
    List<String> output() {
        try (InputStream in = Files.newInputStream(log)) {
            return new String(in.readNBytes(MOST_OUTPUT), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asks first, so that a launcher can end its remote ranks and a library can remove its shared memory. */
    @Override
    public void close() {
        for (ProcessHandle member : List.copyOf(family)) {
            if (member.isAlive()) {
                member.descendants().forEach(family::add);
            }
        }
        family.forEach(ProcessHandle::destroy);
        awaitFamily();
        family.forEach(ProcessHandle::destroyForcibly);
        awaitFamily();
    }

    /** A zombie has no command, and only its parent can remove it. */
    private void awaitFamily() {
        long deadline = System.nanoTime() + GRACE_NANOS;
        while (System.nanoTime() - deadline < 0
                && family.stream()
                        .anyMatch(one -> one.isAlive() && one.info().command().isPresent())) {
            LockSupport.parkNanos(5_000_000);
        }
    }
}
