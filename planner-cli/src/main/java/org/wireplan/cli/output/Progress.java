package org.wireplan.cli.output;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error if that is a terminal, and otherwise nothing. Any thread may report to it. */
public final class Progress implements AutoCloseable {
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLIS = 100;

    private final StatusLine status;
    private @Nullable ProgressBar bar;

    Progress(String task, StatusLine status) {
        this.status = status;
        status.close();
        if (status.isOn()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(status::show, WIDTH))
                    .build();
        }
    }

    public synchronized void update(long done, long total) {
        if (bar != null) {
            bar.maxHint(total).stepTo(Math.max(done, bar.getCurrent()));
        }
    }

    /** Wipes the bar. */
    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            status.resume();
        }
    }
}
