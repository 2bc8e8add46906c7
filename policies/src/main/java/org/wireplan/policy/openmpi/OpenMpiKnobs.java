package org.wireplan.policy.openmpi;

import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.knob.Lever.SWITCH;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.NODE;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.SEND;
import static org.wireplan.policy.rule.Syntax.oneOf;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Remedy;
import org.wireplan.operation.Operation;
import org.wireplan.policy.libfabric.ProviderKnobs;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;
import org.wireplan.policy.ucx.UcxKnobs;

/** Open MPI's MCA parameters, under their names in the environment, and the variables of the libraries beneath it. */
public final class OpenMpiKnobs {
    public static final String PREFIX = "OMPI_MCA_";
    public static final KnobList ALL = new KnobList(
            "open-mpi",
            name -> name.replaceFirst("^(?=(BTL|PML|OSC|SMSC|MTL|COLL)(_|$))", PREFIX)
                    .replace("_BTL_VADER_", "_BTL_SM_"),
            "OMPI_(?!MCA_BTL_(SM|TCP)_(EAG|RNDV|MAX_SEND|MAX_INL)).*");

    /** What an eager limit allows for headers. */
    static final long ALLOWANCE_BYTES = 80;

    /** The sizes of one btl. */
    record Sizes(Knob<Long> eager, Knob<Long> firstFragment, Knob<Long> fragment) {}

    static final Knob<Components> PML = ALL.add(parameter(
            "pml", "", components("ucx", "cm", "ob1", "v", "monitoring"), "ucx, cm or ob1; unset, by link.fabric"));
    static final Knob<Components> BTL = ALL.add(parameter(
            "btl",
            "",
            components("self", "sm", "tcp", "ofi", "uct", "smcuda", "usnic", "portals4", "ugni")
                    .compose((String text) -> text.replace("vader", "sm")),
            "the transports of ob1 and of one-sided calls"));
    static final Knob<Components> MTL = ALL.add(
            parameter("mtl", "", components("ofi", "psm2", "portals4"), "the transport of cm; only ofi is modelled"));
    static final Knob<Components> OSC = ALL.add(
            parameter("osc", "", components("sm", "rdma", "ucx", "monitoring", "portals4"), "the one-sided layer"));
    static final Knob<Components> SMSC = ALL.add(
            parameter("smsc", "", components("xpmem", "cma", "knem"), "single copy; xpmem is assumed only if named")
                    .trying("^cma"));
    static final Sizes SM = sizes("sm", "4096", "32768", "32768");
    static final Sizes TCP = sizes("tcp", "65536", "65536", "131072");
    static final Knob<Long> SM_INLINE =
            ALL.add(parameter("btl_sm_max_inline_send", "256", size(0), "with xpmem, larger eager sends are mapped"));
    static final Knob<Boolean> TCP_PUT = ALL.add(parameter(
            "btl_tcp_flags",
            "send,put,inplace,need-ack,need-csum,hetero-rdma",
            OpenMpiKnobs::hasPut,
            "without put, a rendezvous copies"));
    static final Knob<Long> TCP_PUT_BYTES =
            ALL.add(parameter("btl_tcp_rdma_pipeline_frag_size", "2147482624", size(1), "largest single put"));
    static final Knob<Boolean> MULTI_SEND = ALL.add(
            parameter("pml_ucx_multi_send_nb", "1", OpenMpiKnobs::flag, "MPI_Isend takes UCX's table for multi-send")
                    .trying("1", "0"));
    static final Knob<Boolean> ANY_TRANSPORT = ALL.add(parameter(
            "pml_ucx_tls",
            "rc_verbs,ud_verbs,rc_mlx5,dc_mlx5,ud_mlx5,cuda_ipc,rocm_ipc",
            "any"::equals,
            "with any here and for the devices, ucx is taken everywhere"));
    static final Knob<Boolean> ANY_DEVICE =
            ALL.add(parameter("pml_ucx_devices", "mlx*", "any"::equals, "the devices on which ucx is taken"));
    static final Knob<String> CALL = ALL.add(
            Knob.of("call", USAGE, "send", oneOf("send", "isend", "ssend"), "MPI_Send, MPI_Isend or MPI_Ssend"));
    static final Knob<String> WINDOW_KIND = ALL.add(
            Knob.of("window", USAGE, "create", oneOf("create", "allocate"), "MPI_Win_create or MPI_Win_allocate"));

    static final TunedKnobs TUNED = new TunedKnobs(ALL);

    static {
        ALL.include(UcxKnobs.ALL);
        ALL.include(ProviderKnobs.ALL);
        ALL.addUnmodelled(PREFIX + "btl_sm_single_copy_mechanism");
        ALL.over(UcxKnobs.ALL, "over UCX")
                .advise(Remedy.of(TCP.eager, SWITCH, "ompi_info (Open MPI 5.0.11)", REMOTE, SEND, HOST)
                        .where("under ob1 over TCP")
                        .counting(ALLOWANCE_BYTES))
                .over(ProviderKnobs.EFA, "on AWS EFA")
                .over(ProviderKnobs.CXI, "on Slingshot 11")
                .advise(Remedy.of(SM.eager, SWITCH, "ompi_info (Open MPI 5.0.11)", NODE, SEND, HOST)
                        .where("under ob1, and without xpmem; btl_vader_eager_limit before version 5")
                        .counting(ALLOWANCE_BYTES));
    }

    private OpenMpiKnobs() {}

    private static Sizes sizes(String btl, String eager, String first, String fragment) {
        return new Sizes(
                ALL.add(parameter(
                                "btl_" + btl + "_eager_limit",
                                eager,
                                size(ALLOWANCE_BYTES),
                                "largest eager send, with 80 B for headers")
                        .trying(Syntax.sizesToTry(1024, 262144).stream()
                                .map(payload -> Long.toString(Long.parseLong(payload) + ALLOWANCE_BYTES))
                                .toList())),
                ALL.add(parameter(
                        "btl_" + btl + "_rndv_eager_limit",
                        first,
                        size(0),
                        "most data in a rendezvous's first message")),
                ALL.add(parameter(
                                "btl_" + btl + "_max_send_size",
                                fragment,
                                size(64),
                                "a later fragment, with its header")
                        .trying(Syntax.sizesToTry(8192, 262144))));
    }

    private static <T> Knob<T> parameter(String name, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of(PREFIX + name, VARIABLE, fallback, syntax, effect);
    }

    /** Open MPI finds no component whose name is in another letter case. */
    private static Function<String, Components> components(String... known) {
        return Components.among(known).compose((String text) -> {
            if (!text.equals(text.toLowerCase(Locale.ROOT))) {
                throw new InputException("\"" + text + "\" names no component, since those are in lower case.");
            }
            return text;
        });
    }

    static Boolean flag(String text) {
        return text.matches("t|enabled") || (!text.matches("f|disabled") && Syntax.flag(text));
    }

    /** An integer as C writes it, with a binary k, m or g. */
    static Function<String, Long> size(long least) {
        return text -> {
            Matcher size = Pattern.compile("(?i)(0x\\p{XDigit}{1,10}|0[0-7]{0,12}|[1-9]\\d{0,11})(?:([kmg])i?b?)?")
                    .matcher(text);
            if (!size.matches()) {
                throw new InputException("\"" + text + "\" is not a size as Open MPI writes it: 8192, 8k or 1m.");
            }
            double bytes = Long.decode(size.group(1))
                    * Math.pow(
                            1024,
                            size.group(2) == null
                                    ? 0
                                    : 1 + "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
            if (bytes < least || bytes > Operation.MAX_BYTES) {
                throw new InputException(
                        "\"" + text + "\" is not from " + least + " to " + Operation.MAX_BYTES + " bytes"
                                + (least > 1 && bytes < least ? "; Open MPI needs that much for its headers." : "."));
            }
            return (long) bytes;
        };
    }

    /** A list of flags, or their bits as a number. */
    private static Boolean hasPut(String text) {
        return text.matches("\\d{1,9}")
                ? (Long.parseLong(text) & 2) != 0
                : Syntax.listOf(
                                "send",
                                "put",
                                "get",
                                "inplace",
                                "signaled",
                                "atomics",
                                "fetching-atomics",
                                "static",
                                "accelerator-put",
                                "accelerator-get",
                                "accelerator-async-send",
                                "accelerator-async-recv",
                                "failover",
                                "need-ack",
                                "need-csum",
                                "hetero-rdma",
                                "rdma-flush",
                                "put-am",
                                "get_am",
                                "atomic-am",
                                "rdma-remote-completion")
                        .apply(text)
                        .contains("put");
    }
}
