package org.wireplan.cli.output;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last line of a terminal, which shows that a slow command is at work. It is wiped before anything else is written,
 * and when Ctrl-C ends the program. Where standard error is no terminal, it writes nothing.
 */
public final class StatusLine {
    /** A quicker command shows nothing. */
    private static final long QUIET_MILLIS = 1000;

    private static final long REDRAW_MILLIS = 250;
    private static final String TURNS = "|/-\\";

    private final PrintStream err;
    private boolean isOn;
    private boolean isDrawn;
    private @Nullable Thread wiper;
    private @Nullable Timer clock;
    private String task = "";

    StatusLine(PrintStream err, boolean isVisible) {
        this.err = err;
        this.isOn = isVisible;
    }

    /** From now on it counts the seconds of this task, until it is closed. */
    public synchronized void count(String name) {
        close();
        task = name;
        if (isOn) {
            Timer timer = new Timer(true);
            clock = timer;
            long start = System.nanoTime();
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            tick(timer, (System.nanoTime() - start) / 1_000_000);
                        }
                    },
                    QUIET_MILLIS,
                    REDRAW_MILLIS);
        }
    }

    /** The seconds do not count meanwhile, since the user may be typing. */
    <T> T suspendedFor(Supplier<T> reading) {
        close();
        T read = reading.get();
        resume();
        return read;
    }

    /** Wipes it, and counts again from 0. */
    synchronized void resume() {
        count(task);
    }

    synchronized boolean isOn() {
        return isOn;
    }

    synchronized void show(String line) {
        if (isOn) {
            hookWiper();
            err.print("\r" + line);
            isDrawn = true;
        }
    }

    /** Writes whole lines in its place. */
    synchronized void print(String lines) {
        wipe();
        err.print(lines);
    }

    /** Wipes it, and stops counting. */
    public synchronized void close() {
        if (clock != null) {
            clock.cancel();
            clock = null;
        }
        wipe();
    }

    private synchronized void tick(Timer timer, long millis) {
        if (timer.equals(clock)) {
            show(task + " " + TURNS.charAt((int) (millis / REDRAW_MILLIS % TURNS.length())) + " " + millis / 1000
                    + " s");
        }
    }

    private void hookWiper() {
        if (wiper == null) {
            wiper = new Thread(this::turnOff);
            try {
                Runtime.getRuntime().addShutdownHook(wiper);
            } catch (IllegalStateException ending) {
                isOn = false;
            }
        }
    }

    private synchronized void turnOff() {
        close();
        isOn = false;
    }

    private void wipe() {
        if (isDrawn) {
            err.print("\r\033[K");
            isDrawn = false;
        }
    }
}
