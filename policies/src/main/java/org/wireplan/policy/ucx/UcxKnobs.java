package org.wireplan.policy.ucx;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.oneOf;
import static org.wireplan.policy.ucx.UcxSyntax.decimal;
import static org.wireplan.policy.ucx.UcxSyntax.keyed;
import static org.wireplan.policy.ucx.UcxSyntax.orAuto;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.wireplan.input.InputException;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.policy.rule.TypedKnob;
import org.wireplan.words.TransportFilter;

/** UCX's variables, with the defaults that {@code ucx_info -c} prints. */
final class UcxKnobs {
    private static final List<String> THRESHOLDS = Syntax.sizesToTry(32, 4 << 20, "auto", "inf", "0");
    private static final String OVERHEADS =
            "single:5ns,multi:10ns,rndv_offload:40ns,rndv_rtr:40ns,rndv_rts:275ns,sw:40ns,rkey_ptr:0";
    private static final String FRAGMENTS = "host:512K,cuda:4M";

    static final TypedKnob<Map<String, Long>> RNDV_THRESH = variable(
                    "RNDV_THRESH", "auto", keyed(UcxSyntax::size, "intra:auto,inter:auto"), "rendezvous from this size")
            .trying(THRESHOLDS);
    static final TypedKnob<Long> ZCOPY_THRESH = variable(
                    "ZCOPY_THRESH", "auto", UcxSyntax::size, "zero copy from this size")
            .trying(THRESHOLDS);
    static final TypedKnob<Long> BCOPY_THRESH = variable(
                    "BCOPY_THRESH", "auto", UcxSyntax::size, "buffer copy from this size")
            .trying(Syntax.sizesToTry(32, 8192, "auto", "inf", "0"));
    static final TypedKnob<String> RNDV_SCHEME = variable(
                    "RNDV_SCHEME",
                    "auto",
                    oneOf("auto", "get_zcopy", "put_zcopy", "get_ppln", "put_ppln", "am", "rkey_ptr"),
                    "the one kind of rendezvous allowed")
            .trying("auto", "get_zcopy", "put_zcopy", "get_ppln", "put_ppln", "am");
    static final TypedKnob<Long> NBR_THRESH =
            variable("RNDV_SEND_NBR_THRESH", "256K", UcxSyntax::size, "rendezvous size under fast completion");
    static final TypedKnob<Double> PERF_DIFF =
            variable("RNDV_PERF_DIFF", "1", decimal(-100, 100), "percent taken off a rendezvous's estimate");
    static final TypedKnob<Map<String, Long>> FRAG_SIZE = variable(
                    "RNDV_FRAG_SIZE",
                    FRAGMENTS,
                    keyed(UcxSyntax::positiveSize, FRAGMENTS, "rocm", "ze-device", "cuda-managed"),
                    "fragment for staging GPU memory")
            .trying("host:64K", "host:128K", "host:256K", "host:512K", "host:1M", "host:2M", "host:4M");
    static final TypedKnob<Long> MIN_CHUNK =
            variable("MIN_RNDV_CHUNK_SIZE", "16K", UcxSyntax::positiveSize, "least share of one rail");
    static final TypedKnob<Long> EAGER_RAILS =
            variable("MAX_EAGER_RAILS", "1", integer(1, 64), "rails for eager sends");
    static final TypedKnob<Long> RMA_RAILS = variable("MAX_RMA_RAILS", "1", integer(1, 64), "rails for put and get")
            .trying("1", "2", "4", "8");
    static final TypedKnob<Long> RNDV_RAILS = variable("MAX_RNDV_RAILS", "2", integer(1, 64), "rails for a rendezvous")
            .trying("1", "2", "4", "8");
    static final TypedKnob<Double> LANE_RATIO =
            variable("MULTI_LANE_MAX_RATIO", "4", decimal(1, 1e6), "drops a lane this many times slower");
    static final TypedKnob<Double> PATH_RATIO =
            variable("MULTI_PATH_RATIO", "auto", orAuto(decimal(0, 1), "0.95"), "one path's share of its device");
    static final TypedKnob<Double> BCOPY_BW =
            variable("BCOPY_BW", "auto", orAuto(UcxSyntax::bandwidth, "7000MBps"), "what UCX believes a copy runs at");
    static final TypedKnob<Boolean> RCACHE = variable(
            "RCACHE_ENABLE", "try", text -> text.matches("(?i)try|maybe") || Syntax.flag(text), "registration cache");
    static final TypedKnob<Double> RCACHE_OVERHEAD =
            variable("RCACHE_OVERHEAD", "auto", orAuto(UcxSyntax::time, "50ns"), "what UCX believes a cache hit takes");
    static final TypedKnob<Map<String, Double>> OVERHEAD = variable(
            "PROTO_OVERHEAD", OVERHEADS, keyed(UcxSyntax::time, OVERHEADS), "what UCX believes its code takes");
    static final TypedKnob<Long> NUM_EPS = variable("NUM_EPS", "auto", orAuto(integer(1, 1 << 30), "1"), "endpoints");
    static final TypedKnob<Long> NUM_PPN =
            variable("NUM_PPN", "auto", orAuto(integer(1, 1 << 20), "1"), "processes that share a device");
    static final TypedKnob<Boolean> PREFER_OFFLOAD = variable(
                    "PREFER_OFFLOAD", "y", Syntax::flag, "software emulation only as a last resort")
            .trying("y", "n");
    static final TypedKnob<Boolean> COPY_ENABLE =
            variable("MEMTYPE_COPY_ENABLE", "y", Syntax::flag, "allows protocols that copy");
    static final TypedKnob<String> ATOMIC_MODE =
            variable("ATOMIC_MODE", "guess", oneOf("guess", "device", "cpu"), "atomics in the NIC or by CPUs");
    static final TypedKnob<TransportFilter> TLS =
            variable("TLS", "all", TransportFilter::parse, "the transports allowed");
    static final TypedKnob<List<String>> DEVICES =
            variable("NET_DEVICES", "all", Syntax::items, "the network devices allowed");

    static final TypedKnob<Long> VERSION =
            TypedKnob.of("ucx_version", BUILD, "1.20", UcxKnobs::minorVersion, "1.19, or 1.20 and later");
    static final TypedKnob<String> SEND_API =
            TypedKnob.of("send_api", USAGE, "tag", oneOf("tag", "am"), "ucp_tag_send_nbx or ucp_am_send_nbx");
    static final TypedKnob<String> OP_FLAGS = TypedKnob.of(
            "op_flags",
            USAGE,
            "auto",
            oneOf("auto", "none", "fast", "multi"),
            "fast completion or multi-send; auto goes by the goal");
    static final TypedKnob<Boolean> ALIGNED =
            TypedKnob.of("aligned", USAGE, "true", Syntax::flag, "an atomic's address is naturally aligned");

    static final KnobList ALL = new KnobList(
            "ucx",
            List.of(
                    RNDV_THRESH,
                    ZCOPY_THRESH,
                    BCOPY_THRESH,
                    RNDV_SCHEME,
                    NBR_THRESH,
                    PERF_DIFF,
                    FRAG_SIZE,
                    MIN_CHUNK,
                    EAGER_RAILS,
                    RMA_RAILS,
                    RNDV_RAILS,
                    LANE_RATIO,
                    PATH_RATIO,
                    BCOPY_BW,
                    RCACHE,
                    RCACHE_OVERHEAD,
                    OVERHEAD,
                    NUM_EPS,
                    NUM_PPN,
                    PREFER_OFFLOAD,
                    COPY_ENABLE,
                    ATOMIC_MODE,
                    TLS,
                    DEVICES,
                    VERSION,
                    SEND_API,
                    OP_FLAGS,
                    ALIGNED),
            name -> name.replaceFirst("^(UCX_MAX_(?:EAGER|RMA|RNDV))_LANES$", "$1_RAILS"),
            "UCX_(TM|TCP|IB|RC|UD|DC|MM|SM|CMA|SYSV|POSIX|SELF|SRD|GGA|CUDA|MEM|LOG|VFS|SHM|ACC|KEEPALIVE|PROFILE|RMA_PPLN)_.*"
                    + "|UCX_(PROTOS|PROTO_(INFO|ENABLE).*|MIN_RMA_CHUNK_SIZE|RNDV_(ALIGN_THRESH|THRESH_FALLBACK"
                    + "|FRAG_(MEM|ALLOC)_.*)|RCACHE_(ADDR|MAX|MEM|PURGE)_.*|MEMTYPE_CACHE|(RKEY_PTR_)?SEG_SIZE)");

    private UcxKnobs() {}

    private static <T> TypedKnob<T> variable(String name, String fallback, Function<String, T> syntax, String effect) {
        return TypedKnob.of("UCX_" + name, VARIABLE, fallback, syntax, effect);
    }

    private static Long minorVersion(String text) {
        String minor = text.replaceFirst("^v?1\\.(\\d{2})(\\.\\w+)?$", "$1");
        if (minor.equals(text) || Long.parseLong(minor) < 19) {
            throw new InputException("\"" + text + "\" is not a version that is modelled. Write 1.19, 1.20 or later.");
        }
        return Long.parseLong(minor);
    }
}
