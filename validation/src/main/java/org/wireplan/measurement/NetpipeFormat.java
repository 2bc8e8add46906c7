package org.wireplan.measurement;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** NetPIPE's console output, and its {@code np.out}, which has no header and is known by its arithmetic. */
final class NetpipeFormat implements Format {
    private static final Pattern CONSOLE =
            Pattern.compile("(?:\\d++:\\h*+)?([\\d.]++)\\h*+(bytes|[KMG]?B)\\h++\\d++ times -->"
                    + "\\h*+([\\d.]++) ([kKMG])bps\\h++in\\h++([\\d.]++) ([num]?)secs?\\b.*");
    private static final Pattern STREAMING = Pattern.compile("Streaming in one direction");
    private static final List<RunOption> OPTIONS = List.of(
            RunOption.ruledOut(
                    "(?i)both directions|bi-?directional", "NetPIPE ran in both directions, and its sizes count both."),
            RunOption.ruledOut(
                    "Multiple overlapping unidirectional", "NetPIPE ran between several pairs, and gives their sum."),
            RunOption.ruledOut(
                    "\\bNP(?:mpi2|shmem|gpshmem|armci|memcpy|disk)\\b", "this module of NetPIPE does not time a send."),
            RunOption.noted("without cache effects", "NetPIPE ran with -I, so its buffers were not cached."),
            RunOption.noted(
                    "Using synchronous sends",
                    "NetPIPE ran with synchronous sends, which are modelled as plain ones."));

    @Override
    public boolean opens(String line) {
        return !line.isEmpty()
                && Character.isDigit(line.charAt(0))
                && line.indexOf('.') > 0
                && point(new Row(line)) != null;
    }

    @Override
    public boolean hasHeader() {
        return false;
    }

    @Override
    public void read(Section section) {
        if (!RunOption.allow(OPTIONS, section.preamble(), section)) {
            return;
        }
        Goal goal = section.before(STREAMING).isPresent() ? Goal.THROUGHPUT : Goal.LATENCY;
        section.add(
                Tool.NETPIPE,
                goal == Goal.LATENCY ? "ping-pong" : "stream",
                Experiment.of(OperationKind.SEND, goal),
                section.points(NetpipeFormat::point));
    }

    private static @Nullable Point point(Row row) {
        Matcher console = CONSOLE.matcher(row.text());
        if (console.matches()) {
            double bytes = Row.number(console.group(1))
                    * Math.pow(1e3, "KMG".indexOf(console.group(2).charAt(0)) + 1);
            double unit = console.group(6).isEmpty() ? 1e9 : Math.pow(1e3, "num".indexOf(console.group(6)));
            return Row.point(Math.rint(bytes), Row.number(console.group(5)) * unit);
        }
        double bits = row.at(0) * 8;
        if (row.width() == 3 && row.cell(2).contains(".")) {
            // Seconds have eight decimals, so the rate, in megabits of 2^20 bits or of 10^6, has more digits.
            double nanos = row.at(2) * 1e9;
            Point binary = agreeing(row, bits / row.at(1) * 1e9 / 0x1p20, nanos);
            return binary != null ? binary : agreeing(row, bits / row.at(1) * 1e3, nanos);
        }
        // NetPIPE 5: bytes, then the mean, least and greatest Gb/s, then microseconds.
        boolean rates = row.width() == 5 && row.cell(4).contains(".") && row.at(2) <= row.at(3);
        return rates && Math.abs(bits / (row.at(4) * 1e3) - row.at(1)) <= 0.001 + 0.03 * row.at(1)
                ? Row.point(row.at(0), row.at(4) * 1e3)
                : null;
    }

    private static @Nullable Point agreeing(Row row, double byRateNanos, double printedNanos) {
        return Math.abs(byRateNanos - printedNanos) <= 5 + 0.005 * printedNanos
                ? Row.point(row.at(0), byRateNanos)
                : null;
    }
}
