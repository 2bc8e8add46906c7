package org.wireplan.policy.ucx;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.knob.Lever.DIRECT;
import static org.wireplan.knob.Lever.FRAGMENT;
import static org.wireplan.knob.Lever.INLINE;
import static org.wireplan.knob.Lever.SWITCH;
import static org.wireplan.knob.Lever.ZERO_COPY;
import static org.wireplan.knob.Remedy.Scope.GPU;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.NODE;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.RMA;
import static org.wireplan.knob.Remedy.Scope.SEND;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.oneOf;
import static org.wireplan.policy.ucx.UcxSyntax.decimal;
import static org.wireplan.policy.ucx.UcxSyntax.keyed;
import static org.wireplan.policy.ucx.UcxSyntax.orAuto;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.words.TransportFilter;

/** UCX's variables, with the defaults that {@code ucx_info -c} prints. */
public final class UcxKnobs {
    public static final KnobList ALL = new KnobList(
            "ucx",
            name -> name.replaceFirst("^(UCX_MAX_(?:EAGER|RMA|RNDV))_LANES$", "$1_RAILS"),
            "UCX_(TM|TCP|IB|RC|UD|DC|MM|SM|CMA|SYSV|POSIX|SELF|SRD|GGA|CUDA|MEM|LOG|VFS|SHM|ACC|KEEPALIVE|PROFILE|RMA_PPLN)_.*"
                    + "|UCX_(PROTOS|PROTO_INFO.*|MIN_RMA_CHUNK_SIZE|RNDV_(ALIGN_THRESH|THRESH_FALLBACK"
                    + "|FRAG_(MEM|ALLOC)_.*)|RCACHE_(ADDR|MAX|MEM|PURGE)_.*|MEMTYPE_CACHE|(RKEY_PTR_)?SEG_SIZE)");

    private static final long BLOCKING_SEND_BYTES = 256 << 10;
    private static final List<String> THRESHOLDS = Syntax.sizesToTry(32, 4 << 20, "auto", "inf", "0");
    private static final String OVERHEADS =
            "single:5ns,multi:10ns,rndv_offload:40ns,rndv_rtr:40ns,rndv_rts:275ns,sw:40ns,rkey_ptr:0";
    private static final String FRAGMENTS = "host:512K,cuda:4M";

    public static final Knob<Map<String, Long>> RNDV_THRESH = ALL.add(variable(
                    "RNDV_THRESH",
                    "auto",
                    UcxSyntax.everyKey(UcxSyntax::size, "intra:auto,inter:auto"),
                    "rendezvous from this size")
            .trying(THRESHOLDS));
    public static final Knob<Long> ZCOPY_THRESH =
            ALL.add(variable("ZCOPY_THRESH", "auto", UcxSyntax::size, "zero copy from this size")
                    .trying(THRESHOLDS));
    static final Knob<Long> BCOPY_THRESH =
            ALL.add(variable("BCOPY_THRESH", "auto", UcxSyntax::size, "buffer copy from this size")
                    .trying(Syntax.sizesToTry(32, 8192, "auto", "inf", "0")));
    public static final Knob<String> RNDV_SCHEME = ALL.add(variable(
                    "RNDV_SCHEME",
                    "auto",
                    oneOf("auto", "get_zcopy", "put_zcopy", "get_ppln", "put_ppln", "am", "rkey_ptr"),
                    "the one kind of rendezvous allowed")
            .trying("auto", "get_zcopy", "put_zcopy", "get_ppln", "put_ppln", "am"));
    public static final Knob<Long> NBR_THRESH =
            ALL.add(variable("RNDV_SEND_NBR_THRESH", "256K", UcxSyntax::size, "rendezvous size under fast completion"));
    static final Knob<Double> PERF_DIFF =
            ALL.add(variable("RNDV_PERF_DIFF", "1", decimal(-100, 100), "percent taken off a rendezvous's estimate"));
    static final Knob<Map<String, Long>> FRAG_SIZE = ALL.add(variable(
                    "RNDV_FRAG_SIZE",
                    FRAGMENTS,
                    keyed(UcxSyntax::positiveSize, FRAGMENTS, "rocm", "ze-device", "cuda-managed"),
                    "fragment for staging GPU memory")
            .trying("host:64K", "host:128K", "host:256K", "host:512K", "host:1M", "host:2M", "host:4M"));
    static final Knob<Long> MIN_CHUNK =
            ALL.add(variable("MIN_RNDV_CHUNK_SIZE", "16K", UcxSyntax::positiveSize, "least share of one rail"));
    static final Knob<Long> EAGER_RAILS =
            ALL.add(variable("MAX_EAGER_RAILS", "1", integer(1, 64), "rails for eager sends"));
    static final Knob<Long> RMA_RAILS = ALL.add(variable("MAX_RMA_RAILS", "1", integer(1, 64), "rails for put and get")
            .trying("1", "2", "4", "8"));
    static final Knob<Long> RNDV_RAILS =
            ALL.add(variable("MAX_RNDV_RAILS", "2", integer(1, 64), "rails for a rendezvous")
                    .trying("1", "2", "4", "8"));
    static final Knob<Double> LANE_RATIO =
            ALL.add(variable("MULTI_LANE_MAX_RATIO", "4", decimal(1, 1e6), "drops a lane this many times slower"));
    static final Knob<Double> PATH_RATIO = ALL.add(
            variable("MULTI_PATH_RATIO", "auto", orAuto(decimal(0, 1), "0.95"), "one path's share of its device"));
    static final Knob<Double> BCOPY_BW = ALL.add(
            variable("BCOPY_BW", "auto", orAuto(UcxSyntax::bandwidth, "7000MBps"), "what UCX believes a copy runs at"));
    static final Knob<Boolean> RCACHE = ALL.add(variable(
            "RCACHE_ENABLE", "try", text -> text.matches("(?i)try|maybe") || Syntax.flag(text), "registration cache"));
    static final Knob<Double> RCACHE_OVERHEAD = ALL.add(variable(
            "RCACHE_OVERHEAD", "auto", orAuto(UcxSyntax::time, "50ns"), "what UCX believes a cache hit takes"));
    static final Knob<Map<String, Double>> OVERHEAD = ALL.add(variable(
            "PROTO_OVERHEAD",
            OVERHEADS,
            UcxSyntax.everyKey(UcxSyntax::time, OVERHEADS),
            "what UCX believes its code takes"));
    static final Knob<Long> NUM_EPS =
            ALL.add(variable("NUM_EPS", "auto", orAuto(integer(1, 1 << 30), "1"), "endpoints"));
    static final Knob<Long> NUM_PPN =
            ALL.add(variable("NUM_PPN", "auto", orAuto(integer(1, 1 << 20), "1"), "processes that share a device"));
    static final Knob<Boolean> PREFER_OFFLOAD =
            ALL.add(variable("PREFER_OFFLOAD", "y", Syntax::flag, "software emulation only as a last resort")
                    .trying("y", "n"));
    static final Knob<Boolean> COPY_ENABLE =
            ALL.add(variable("MEMTYPE_COPY_ENABLE", "y", Syntax::flag, "allows protocols that copy"));
    static final Knob<String> ATOMIC_MODE =
            ALL.add(variable("ATOMIC_MODE", "guess", oneOf("guess", "device", "cpu"), "atomics in the NIC or by CPUs"));
    static final Knob<TransportFilter> TLS =
            ALL.add(variable("TLS", "all", TransportFilter::parse, "the transports allowed"));
    static final Knob<List<String>> DEVICES =
            ALL.add(variable("NET_DEVICES", "all", Syntax::items, "the network devices allowed"));

    static final Knob<Boolean> TCP_PUT =
            ALL.add(variable("TCP_PUT_ENABLE", "y", Syntax::flag, "a zero-copy put over TCP"));
    public static final Knob<String> PROTOS = ALL.add(variable(
            "PROTOS",
            "all",
            text -> text.matches("all|\\*") ? "all" : text,
            "the protocols allowed; only all is modelled"));

    static {
        ALL.add(variable("PROTO_ENABLE", "y", UcxKnobs::protocolsOn, "protocols v2; only y is modelled"));
    }

    static final Knob<Long> VERSION =
            ALL.add(Knob.of("ucx_version", BUILD, "1.20", UcxKnobs::minorVersion, "1.19, or 1.20 and later"));
    static final Knob<String> SEND_API =
            ALL.add(Knob.of("send_api", USAGE, "tag", oneOf("tag", "am"), "ucp_tag_send_nbx or ucp_am_send_nbx"));
    public static final Knob<String> OP_FLAGS = ALL.add(Knob.of(
            "op_flags",
            USAGE,
            "auto",
            oneOf("auto", "none", "fast", "multi"),
            "fast completion or multi-send; auto goes by the goal"));
    static final Knob<Boolean> ALIGNED =
            ALL.add(Knob.of("aligned", USAGE, "true", Syntax::flag, "an atomic's address is naturally aligned"));

    public static final Knob<String> WINDOW_MEMORY = ALL.add(
            Knob.of("window_memory", USAGE, "ucx", oneOf("ucx", "user"), "who allocated the window: ucx or user"));

    static {
        String source = "ucx_info -f (UCX 1.22)";
        String verbs = "on InfiniBand or RoCE";
        ALL.advise(Remedy.of(RNDV_THRESH, SWITCH, source, SEND)
                        .only(move -> !move.byBlockingSend() || move.isAfter(BLOCKING_SEND_BYTES - 1)))
                .advise(Remedy.of(RNDV_SCHEME, Lever.SCHEME, source, SEND).setTo("get_zcopy"))
                .advise(Remedy.of(RNDV_SCHEME, Lever.SCHEME, source, SEND).setTo("put_zcopy"))
                .advise(Remedy.of(ZCOPY_THRESH, SWITCH, source, RMA))
                .advise(Remedy.of(ZCOPY_THRESH, ZERO_COPY, source))
                .advise(ALL.remedy("UCX_IB_TX_MIN_INLINE", INLINE, source, REMOTE, HOST, Remedy.Scope.VERBS_LANE))
                .advise(ALL.remedy("UCX_MM_FIFO_ELEM_SIZE", INLINE, source, NODE, HOST)
                        .counting(36))
                .advise(ALL.remedy("UCX_IB_SEG_SIZE", FRAGMENT, source, REMOTE)
                        .where(verbs)
                        .counting(64))
                .advise(ALL.remedy("UCX_MM_SEG_SIZE", FRAGMENT, source, NODE).counting(8))
                .advise(ALL.remedy("UCX_IB_GPU_DIRECT_RDMA", DIRECT, source, REMOTE, GPU)
                        .where(verbs + ", as a check and no cure: UCX then stops if GPUDirect is missing")
                        .setTo("yes"));
    }

    private UcxKnobs() {}

    private static <T> Knob<T> variable(String name, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of("UCX_" + name, VARIABLE, fallback, syntax, effect);
    }

    private static Long minorVersion(String text) {
        String minor = text.replaceFirst("^v?1\\.(\\d{2})(\\.\\w+)?$", "$1");
        if (minor.equals(text) || Long.parseLong(minor) < 19) {
            throw new InputException("\"" + text + "\" is not a version that is modelled. Write 1.19, 1.20 or later.");
        }
        return Long.parseLong(minor);
    }

    private static Boolean protocolsOn(String text) {
        if (!Syntax.flag(text)) {
            throw new InputException("that turns off protocols v2, whose choices are the ones that are modelled.");
        }
        return true;
    }
}
