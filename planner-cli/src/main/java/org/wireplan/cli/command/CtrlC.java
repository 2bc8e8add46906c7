package org.wireplan.cli.command;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or a SIGTERM interrupts this thread and waits for it to tidy up. */
public final class CtrlC implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 20;

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::interruptAndWait);

    public CtrlC() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Clears the interrupt too, so that files can be written. */
    public boolean wasPressed() {
        return Thread.interrupted();
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException expected) {
            // The JVM is ending, and the hook has just been released.
        }
    }

    private void interruptAndWait() {
        worker.interrupt();
        try {
            closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
