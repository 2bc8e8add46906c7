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

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.policy.libfabric.ProviderKnobs;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.policy.ucx.UcxKnobs;
import org.wireplan.profile.OperationKind;

/** MPICH's control variables and window hints. Its numbers are C ints, written with no unit. */
public final class MpichKnobs {
    public static final KnobList ALL = new KnobList(
            "mpich",
            name -> name.replaceFirst("^(MPICH|MPIR_PARAM)_", "MPIR_CVAR_"),
            "MPIR_CVAR_(?!CH4_).*|MPIR_CVAR_CH4_((SHM|IPC|RMA|CMA|XPMEM|NUM_VCIS).*|OFI_(MAX|PIPELINE|NUM)_.*"
                    + "|OFI_ENABLE_(TAGGED|AM|DATA|AV_TABLE|TRIGGERED|SCALABLE_ENDPOINTS|MULTI_NIC_HASHING"
                    + "|MR_(VIRT_ADDRESS|ALLOCATED|PROV_KEY|REGISTER_NULL)))");

    /** What a cell of shared memory holds beside the data. */
    static final long CELL_HEADER_BYTES = 80;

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
    static final Knob<Long> MAX_MESSAGE = ALL.add(variable(
            "OFI_EAGER_MAX_MSG_SIZE", "-1", SIZE_OR_UNSET, "up to 4.3: lowers the provider's largest message"));
    static final Knob<Long> STRIPING =
            ALL.add(variable("OFI_ENABLE_MULTI_NIC_STRIPING", "0", SWITCH, "up to 4.3: sends use every NIC")
                    .trying("0", "1"));
    static final Knob<Long> STRIPE_FROM =
            ALL.add(variable("OFI_MULTI_NIC_STRIPING_THRESHOLD", "1048576", SIZE, "up to 4.3: striping from this size")
                    .trying(Syntax.sizesToTry(16384, 4 << 20)));
    static final Knob<Long> GPU_DIRECT_FROM =
            ALL.add(variable("OFI_GPU_RDMA_THRESHOLD", "0", SIZE, "smaller GPU sends are staged")
                    .trying(Syntax.sizesToTry(1024, 4 << 20, "0")));
    static final Knob<Boolean> GPU_PIPELINE =
            ALL.add(variable("OFI_ENABLE_GPU_PIPELINE", "0", Syntax::flag, "up to 4.3: staged GPU sends go in chunks")
                    .trying("0", "1"));
    static final Knob<Long> GPU_PIPELINE_FROM =
            ALL.add(variable("OFI_GPU_PIPELINE_THRESHOLD", "131072", SIZE, "up to 4.3: chunks from this size"));
    static final Knob<Long> GPU_CHUNK =
            ALL.add(variable("OFI_GPU_PIPELINE_BUFFER_SZ", "1048576", POSITIVE, "up to 4.3: size of a chunk")
                    .trying(Syntax.sizesToTry(65536, 4 << 20)));

    /** Never advised: with a forced protocol and an eager threshold, 5.0.2 aborts over the shm provider. */
    static final Knob<String> RENDEZVOUS = ALL.add(variable(
            "OFI_RNDV_PROTOCOL",
            "auto",
            oneOf("auto", "pipeline", "read", "write", "direct"),
            "from 5.0: how a rendezvous moves its data"));

    static final Knob<Long> CHUNK =
            ALL.add(variable("OFI_PIPELINE_CHUNK_SZ", "1048576", POSITIVE, "from 5.0: size of a rendezvous's chunk")
                    .trying(Syntax.sizesToTry(65536, 4 << 20)));
    static final Knob<Long> CELL = ALL.add(variable(
                    "SHM_POSIX_IQUEUE_CELL_SIZE",
                    "8192",
                    integer(CELL_HEADER_BYTES + 1, Integer.MAX_VALUE),
                    "within a node, eager up to this size less 80")
            .trying(Syntax.sizesToTry(8192, 65536).stream()
                    .map(payload -> Long.toString(Long.parseLong(payload) + CELL_HEADER_BYTES))
                    .toList()));
    static final Knob<Boolean> CMA =
            ALL.add(variable("CMA_ENABLE", "1", Syntax::flag, "single copy within a node; off by default in 4.3")
                    .trying("1", "0"));
    static final Knob<Long> CMA_FROM =
            ALL.add(variable("IPC_CMA_P2P_THRESHOLD", "8192", SIZE, "single copy from this size")
                    .trying(Syntax.sizesToTry(1024, 1 << 20)));
    static final Knob<Long> GPU_IPC_FROM =
            ALL.add(variable("IPC_GPU_P2P_THRESHOLD", "1048576", SIZE, "GPU to GPU within a node from this size")
                    .trying(Syntax.sizesToTry(1024, 4 << 20)));
    static final Knob<Boolean> NO_LOCAL = ALL.add(
            Knob.of("MPIR_CVAR_NOLOCAL", VARIABLE, "0", Syntax::flag, "ranks of one node go through the netmod too"));
    static final Knob<String> NETMOD = ALL.add(variable(
            "NETMOD",
            "",
            MpichKnobs::netmod,
            "the network module: only ofi reads these, and a build with both may take ucx"));
    static final Knob<Components> PROVIDER = ALL.add(Knob.of(
            ProviderKnobs.PROVIDER.name(),
            VARIABLE,
            "",
            ProviderKnobs.PROVIDER.syntax(),
            "rxm and tcp have no native atomics"));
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

    static final Map<OperationKind, Knob<String>> ALGORITHMS = new EnumMap<>(OperationKind.class);

    static {
        for (OperationKind kind : OperationKind.COLLECTIVES) {
            String[] names = Stream.concat(
                            Stream.of("auto"), Algorithms.mpich(kind).stream().map(Algorithm::name))
                    .toArray(String[]::new);
            ALGORITHMS.put(
                    kind,
                    ALL.add(Knob.of(Selection.variable(kind), VARIABLE, "auto", oneOf(names), "forces an algorithm")));
        }
        ALL.addUnmodelled(Selection.FILE);
    }

    static final Knob<Long> THROTTLE = ALL.add(Knob.of(
            "MPIR_CVAR_ALLTOALL_THROTTLE",
            VARIABLE,
            Integer.toString(Algorithms.MPICH_THROTTLE),
            POSITIVE,
            "the peers in a batch of scattered"));
    static final Knob<String> DEVICE_COLLECTIVES = ALL.add(Knob.of(
            Selection.DEVICE,
            VARIABLE,
            "percoll",
            oneOf("percoll", "all", "none"),
            "only none is modelled: no split by node"));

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

    /** 100 times the major version, 10 times the minor, and the patch up to 9. */
    static final Knob<Long> VERSION = ALL.add(Knob.of(
            "version", BUILD, "5.0", MpichKnobs::version, "5.0 or 4.3; a variable that only 4.3 has selects that"));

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

    static final Knob<Boolean> REQUEST =
            ALL.add(Knob.of("request", USAGE, "false", Syntax::flag, "the put is an MPI_Rput"));

    static {
        String source = "mpivars (MPICH 5.0.2)";
        ALL.over(ProviderKnobs.RXM, "over OFI with rxm")
                .over(ProviderKnobs.CXI, "on Slingshot 11")
                .over(ProviderKnobs.EFA, "on AWS EFA")
                .advise(Remedy.of(EAGER, Lever.SWITCH, source, REMOTE, SEND)
                        .where("over OFI")
                        .only(move -> !move.raises()))
                .advise(Remedy.of(HMEM, DIRECT, source, REMOTE, GPU)
                        .where("over OFI")
                        .setTo("1"))
                .over(UcxKnobs.ALL, "over UCX", REMOTE)
                .advise(Remedy.of(CMA_FROM, Lever.SWITCH, source, NODE, SEND, HOST)
                        .where("with CMA"))
                .advise(Remedy.of(CELL, Lever.SWITCH, source, NODE, SEND, HOST)
                        .where("with it, since eager sends end at the cell's size")
                        .only(Remedy.Move::raises)
                        .counting(CELL_HEADER_BYTES))
                .advise("MPIR_CVAR_CH4_IPC_XPMEM_P2P_THRESHOLD", Lever.SWITCH, "with XPMEM", source, NODE, SEND, HOST)
                .advise(Remedy.of(GPU_IPC_FROM, Lever.SWITCH, source, NODE, SEND, GPU))
                .advise(Remedy.of(CELL, FRAGMENT, source, NODE, SEND).counting(CELL_HEADER_BYTES));
    }

    private MpichKnobs() {}

    private static <T> Knob<T> variable(String name, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of("MPIR_CVAR_CH4_" + name, VARIABLE, fallback, syntax, effect);
    }

    private static String netmod(String text) {
        if (!text.isEmpty() && oneOf("ofi", "ucx").apply(text).equals("ucx")) {
            throw new InputException("the mpich policy models the ofi netmod. For MPICH over UCX, use the ucx policy.");
        }
        return "ofi";
    }

    private static Long version(String text) {
        Matcher parts = Pattern.compile("v?(4\\.3|5\\.0)(?:\\.(\\d{1,3}))?").matcher(text);
        if (!parts.matches()) {
            throw new InputException("\"" + text + "\" is not a version that is modelled. Write 5.0 or 4.3.");
        }
        return (parts.group(1).equals("4.3") ? 430 : 500)
                + (parts.group(2) == null ? 9 : Math.min(9, Long.parseLong(parts.group(2))));
    }
}
