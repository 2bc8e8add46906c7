package org.wireplan.diagnose;

import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;

/** The run that would show whether a cause was named rightly. */
final class Rerun {
    /** A rerun reaches this factor beyond the cliff on each side. */
    private static final long MARGIN = 4;

    private Rerun() {}

    static String withMoreSizes(Break at) {
        return "Measure more sizes between " + Sizes.format(at.below().sizeBytes()) + " and "
                + Sizes.format(at.above().sizeBytes()) + ": a limit shows as a jump at one size, a cache as a slope.";
    }

    /** It covers both the cliff and the size to which the limit is moved. */
    static String withLimitAt(long limitBytes, Break at, Curve curve) {
        long from = Math.max(1, Math.min(at.below().sizeBytes() / MARGIN, limitBytes / 2));
        long to = at.above().sizeBytes() * MARGIN;
        long slowBytes = at.slowSide().sizeBytes();
        String command = switch (curve.tool()) {
            case OSU -> curve.benchmark() + " -m " + from + ":" + to + osuBuffers(curve.experiment());
            case IMB -> imb(curve) + " -msglog " + log2(from) + ":" + log2(to);
            case UCX_PERFTEST -> "ucx_perftest -t " + curve.benchmark() + " -s " + slowBytes;
            case PERFTEST -> curve.benchmark() + " -s " + slowBytes;
            case NETPIPE -> "NetPIPE with -l " + from + " -u " + to;
            default -> "the benchmark from " + Sizes.format(from) + " to " + Sizes.format(to);
        };
        return "Run " + command + " with the setting. It is confirmed if " + Sizes.format(slowBytes) + " takes about "
                + Times.format(at.slowSide().nanos() - at.gainNanos()) + ".";
    }

    static String osuBuffers(Experiment experiment) {
        return experiment.onGpu() ? osuBuffer(experiment.originMemory()) + osuBuffer(experiment.targetMemory()) : "";
    }

    private static String osuBuffer(Memory memory) {
        return memory == Memory.GPU ? " D" : " H";
    }

    /** IMB-EXT's puts and gets differ from IMB-RMA's in one capital. */
    static String imb(Curve curve) {
        Experiment experiment = curve.experiment();
        String name = curve.benchmark().split(" ", -1)[0];
        String oneSided = experiment.synchronised() || name.matches(".*dir_[PG].*") ? "IMB-EXT" : "IMB-RMA";
        return (experiment.op() == OperationKind.SEND ? "IMB-MPI1" : oneSided)
                + (experiment.onGpu() ? "-GPU -mem_alloc_type device " : " ")
                + name.replaceFirst("^Multi-(.*)", "$1 -multi 0");
    }

    private static int log2(long bytes) {
        return 63 - Long.numberOfLeadingZeros(bytes);
    }
}
