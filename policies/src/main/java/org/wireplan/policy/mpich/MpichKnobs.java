package org.wireplan.policy.mpich;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.HINT;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.knob.Lever.DIRECT;
import static org.wireplan.knob.Lever.FRAGMENT;
import static org.wireplan.knob.Remedy.Scope.GPU;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.NODE;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.SEND;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.listOf;
import static org.wireplan.policy.rule.Syntax.oneOf;

import java.util.List;
import java.util.function.Function;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.policy.ucx.UcxKnobs;

/** MPICH's control variables and window hints. Its numbers are C ints, written with no unit. */
public final class MpichKnobs {
    public static final KnobList ALL = new KnobList(
            "mpich",
            name -> name.replaceFirst("^(MPICH|MPIR_PARAM)_", "MPIR_CVAR_"),
            "MPIR_CVAR_(?!CH4_).*|MPIR_CVAR_CH4_(NETMOD|(SHM|IPC|RMA|CMA|XPMEM|NUM_VCIS).*|OFI_(MAX|PIPELINE|RNDV|NUM)_.*"
                    + "|OFI_ENABLE_(TAGGED|AM|DATA|AV_TABLE|TRIGGERED|SCALABLE_ENDPOINTS|MULTI_NIC_HASHING"
                    + "|MR_(VIRT_ADDRESS|ALLOCATED|PROV_KEY|REGISTER_NULL)))");

    private static final Function<String, Long> SWITCH = integer(-1, 1);
    private static final Function<String, Long> SIZE = integer(0, Integer.MAX_VALUE);
    private static final Function<String, Long> POSITIVE = integer(1, Integer.MAX_VALUE);
    private static final Function<String, Long> SIZE_OR_UNSET = integer(-1, Integer.MAX_VALUE);
    private static final String NO_EFFECT = "accepted; it changes no choice";

    public static final Knob<Long> DENSITY =
            ALL.add(variable("IOV_DENSITY_MIN", "16384", SIZE, "least mean block that moves in place")
                    .trying(Syntax.sizesToTry(8, 1 << 20, "1073741824")));
    static final Knob<Long> RMA =
            ALL.add(variable("OFI_ENABLE_RMA", "-1", SWITCH, "native put and get; -1 asks the provider")
                    .trying("-1", "0"));
    static final Knob<Long> ATOMICS = ALL.add(
            variable("OFI_ENABLE_ATOMICS", "-1", SWITCH, "native atomics").trying("-1", "0"));
    static final Knob<Long> GATHER =
            ALL.add(variable("OFI_ENABLE_PT2PT_NOPACK", "-1", SWITCH, "sends from a gather list")
                    .trying("-1", "0"));
    static final Knob<Long> HMEM = ALL.add(variable("OFI_ENABLE_HMEM", "0", SWITCH, "the NIC may touch GPU memory")
            .trying("0", "1"));
    static final Knob<Long> MR_HMEM =
            ALL.add(variable("OFI_ENABLE_MR_HMEM", "-1", SWITCH, "GPU memory must be registered"));
    static final Knob<Long> PACK_BUFFERS =
            ALL.add(variable("MAX_NUM_PACK_BUFFERS", "0", SIZE, "pack buffers; 0 for any number"));
    static final Knob<Boolean> FORCE_PIPELINE =
            ALL.add(variable("OFI_AM_LONG_FORCE_PIPELINE", "0", Syntax::flag, "long active messages go in segments")
                    .trying("0", "1"));
    static final Knob<Boolean> INJECT =
            ALL.add(variable("OFI_ENABLE_INJECT", "1", Syntax::flag, "small sends are injected")
                    .trying("1", "0"));
    static final Knob<Long> EAGER =
            ALL.add(variable("OFI_EAGER_THRESHOLD", "-1", SIZE_OR_UNSET, "rendezvous above this size")
                    .trying(Syntax.sizesToTry(1024, 4 << 20, "-1")));
    static final Knob<Long> MAX_MESSAGE =
            ALL.add(variable("OFI_EAGER_MAX_MSG_SIZE", "-1", SIZE_OR_UNSET, "lowers the provider's largest message"));
    static final Knob<Long> STRIPING =
            ALL.add(variable("OFI_ENABLE_MULTI_NIC_STRIPING", "0", SWITCH, "sends use every NIC")
                    .trying("0", "1"));
    static final Knob<Long> STRIPE_FROM =
            ALL.add(variable("OFI_MULTI_NIC_STRIPING_THRESHOLD", "1048576", SIZE, "striping from this size")
                    .trying(Syntax.sizesToTry(16384, 4 << 20)));
    static final Knob<Long> GPU_DIRECT_FROM =
            ALL.add(variable("OFI_GPU_RDMA_THRESHOLD", "0", SIZE, "smaller GPU sends are staged")
                    .trying(Syntax.sizesToTry(1024, 4 << 20, "0")));
    static final Knob<Boolean> GPU_PIPELINE =
            ALL.add(variable("OFI_ENABLE_GPU_PIPELINE", "0", Syntax::flag, "staged GPU sends go in chunks")
                    .trying("0", "1"));
    static final Knob<Long> GPU_PIPELINE_FROM =
            ALL.add(variable("OFI_GPU_PIPELINE_THRESHOLD", "131072", SIZE, "chunks from this size"));
    static final Knob<Long> GPU_CHUNK =
            ALL.add(variable("OFI_GPU_PIPELINE_BUFFER_SZ", "1048576", POSITIVE, "size of a chunk")
                    .trying(Syntax.sizesToTry(65536, 4 << 20)));

    static final Knob<Boolean> ASYNC_PROGRESS = ALL.add(Knob.of(
                    "MPIR_CVAR_ASYNC_PROGRESS",
                    VARIABLE,
                    "0",
                    Syntax::flag,
                    "a progress thread in each rank, which needs a core of its own")
            .trying("0", "1"));

    static {
        ALL.add(variable("OFI_RMA_IOVEC_MAX", "16384", POSITIVE, NO_EFFECT));
        ALL.add(variable("PACK_BUFFER_SIZE", "16384", POSITIVE, NO_EFFECT));
        ALL.add(variable("NUM_PACK_BUFFERS_PER_CHUNK", "64", POSITIVE, NO_EFFECT));
        ALL.add(variable("OFI_DISABLE_INJECT_WRITE", "0", Syntax::flag, NO_EFFECT));
    }

    static final Knob<List<String>> ORDERING = ALL.add(Knob.of(
                    "accumulate_ordering",
                    HINT,
                    "rar,raw,war,waw",
                    listOf("none", "all", "rar", "raw", "war", "waw"),
                    "the orders that accumulates must keep")
            .trying("none")
            .promising("the program never relies on the order of its own accumulates to the same location"));
    static final Knob<String> SAME_OP = ALL.add(
            Knob.of(
                            "accumulate_ops",
                            HINT,
                            "same_op_no_op",
                            oneOf("same_op_no_op", "same_op"),
                            "with same_op, only the op at hand must be native")
                    .trying("same_op")
                    .promising(
                            "concurrent accumulates to the same location all use the same op, and none is MPI_NO_OP beside another"));
    static final Knob<List<String>> WHICH_OPS = ALL.add(Knob.of(
            "which_accumulate_ops",
            HINT,
            "all",
            listOf(
                    "all", "sum", "prod", "min", "max", "band", "bor", "bxor", "land", "lor", "lxor", "replace",
                    "no_op", "cswap", "minloc", "maxloc"),
            "the ops that the window will use"));
    static final Knob<Boolean> NO_SHM_ACCUMULATE = ALL.add(
            Knob.of("disable_shm_accumulate", HINT, "false", Syntax::flag, "NIC atomics although ranks share a node")
                    .trying("true")
                    .promising(
                            "nothing, but every rank of the window must set it, and accumulates within a node then use the NIC"));
    static final Knob<Boolean> COLL_ATTACH = ALL.add(
            Knob.of("coll_attach", HINT, "false", Syntax::flag, "a dynamic window's memory is attached collectively")
                    .trying("true")
                    .promising("every rank calls MPI_Win_attach and MPI_Win_detach together"));

    static final Knob<String> MODE =
            ALL.add(Knob.of("build", BUILD, "auto", oneOf("auto", "direct"), "auto has the shared-memory module"));
    static final Knob<String> WINDOW = ALL.add(Knob.of(
            "window",
            USAGE,
            "static",
            oneOf("static", "unregistered", "dynamic", "dynamic_hit", "dynamic_miss"),
            "also unregistered, dynamic, dynamic_hit, dynamic_miss"));
    static final Knob<Long> RANKS_PER_NODE =
            ALL.add(Knob.of("ranks_per_node", USAGE, "1", POSITIVE, "most ranks of the window on one node"));
    static final Knob<Long> TYPE_BYTES = ALL.add(
            Knob.of("flat_type_bytes", USAGE, "128", integer(1, 16288), "least size of a serialised target datatype"));
    static final Knob<Boolean> SYNC =
            ALL.add(Knob.of("sync", USAGE, "false", Syntax::flag, "the send is an MPI_Ssend"));

    static {
        String source = "mpivars (MPICH 5.0.2)";
        ALL.advise(Remedy.of(EAGER, Lever.SWITCH, source, REMOTE, SEND)
                        .where("over OFI; the provider has a threshold of its own too"))
                .advise(Remedy.of(HMEM, DIRECT, source, REMOTE, GPU)
                        .where("over OFI")
                        .setTo("1"))
                .over(UcxKnobs.ALL, "over UCX", REMOTE)
                .advise("MPIR_CVAR_CH4_IPC_CMA_P2P_THRESHOLD", Lever.SWITCH, "with CMA", source, NODE, SEND, HOST)
                .advise("MPIR_CVAR_CH4_IPC_XPMEM_P2P_THRESHOLD", Lever.SWITCH, "with XPMEM", source, NODE, SEND, HOST)
                .advise("MPIR_CVAR_CH4_IPC_GPU_P2P_THRESHOLD", Lever.SWITCH, "", source, NODE, SEND, GPU)
                .advise("MPIR_CVAR_CH4_SHM_POSIX_IQUEUE_CELL_SIZE", FRAGMENT, "", source, NODE, SEND);
    }

    private MpichKnobs() {}

    private static <T> Knob<T> variable(String name, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of("MPIR_CVAR_CH4_" + name, VARIABLE, fallback, syntax, effect);
    }
}
