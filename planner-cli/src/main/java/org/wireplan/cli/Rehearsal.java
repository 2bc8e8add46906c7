package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.output.Terminal;

/** Runs a small case of the usual commands, so that the build can list their classes for a class-data archive. */
public final class Rehearsal {
    private static final String CURVE = "size,time_us\n8,1\n64,1.1\n512,1.3\n4096,6\n32768,9\n";
    private static final String HALO = "phases: [{halo: {grid: 64x64, decomposition: 2x2}}]\n";

    private Rehearsal() {}

    public static void main(String[] args) {
        Main.prepare();
        run("plan put 4KiB", "");
        run("plan --workload -", "size,count\n8,10\n");
        run("table send", "");
        run("run put 4KiB", "");
        run("compare ib-edr efa --workload -", HALO);
        run("diagnose -", CURVE);
        run("export --for c-header -p textbook --op put -o -", "");
        run("report textbook --op fetch-atomic -o -", "");
    }

    private static void run(String command, String input) {
        Exit exit = Main.run(Terminal.of(
                List.of(command.split(" ", -1)),
                Map.of(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                OutputStream.nullOutputStream(),
                System.err,
                false,
                false));
        if (exit != Exit.DONE && exit != Exit.NO) {
            throw new IllegalStateException(command + " ended with " + exit);
        }
    }
}
