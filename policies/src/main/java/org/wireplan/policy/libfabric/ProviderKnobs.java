package org.wireplan.policy.libfabric;

import static org.wireplan.knob.Knob.Kind.BUILD;
import static org.wireplan.knob.Knob.Kind.USAGE;
import static org.wireplan.knob.Knob.Kind.VARIABLE;
import static org.wireplan.knob.Lever.SWITCH;
import static org.wireplan.knob.Remedy.Scope.GPU;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.SEND;
import static org.wireplan.policy.rule.Syntax.integer;
import static org.wireplan.policy.rule.Syntax.oneOf;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.operation.Operation;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobList;
import org.wireplan.policy.rule.Syntax;

/** The providers' variables. A size is a plain integer. */
public final class ProviderKnobs {
    public static final KnobList RXM = new KnobList("rxm");
    public static final KnobList EFA = new KnobList("efa");
    public static final KnobList CXI = new KnobList("cxi");
    public static final KnobList ALL = new KnobList(
            "libfabric",
            name -> name,
            "FI_(?!PROVIDER$)(?!(OFI_RXM_(BUFFER|SAR)|EFA_INTER|CXI_RDZV|CXI_DISABLE_NON|SHM_DISABLE)).*|FI_CXI_RDZV_PROTO|FI_EFA_INTER_MAX_GDRCOPY.*|FI_CXI_DISABLE_NON_INJECT_AMO_IDC");

    static final long RXM_MOST_SEGMENT_BYTES = 65535;
    static final long CXI_INJECT_BYTES = 192;

    private static final Function<String, Long> SIZE = integer(0, Operation.MAX_BYTES);
    private static final KnobList TCP = new KnobList("tcp");
    private static final KnobList SHM = new KnobList("shm");

    public static final Knob<Components> PROVIDER = ALL.add(Knob.of(
            "FI_PROVIDER",
            VARIABLE,
            "",
            Components.among(
                    "verbs;ofi_rxm",
                    "tcp;ofi_rxm",
                    "tcp",
                    "shm",
                    "efa",
                    "cxi",
                    "verbs",
                    "ofi_rxm",
                    "psm2",
                    "psm3",
                    "opx",
                    "sockets",
                    "udp",
                    "ucx",
                    "mlx",
                    "gni",
                    "lnx",
                    "sm2"),
            "verbs;ofi_rxm, tcp;ofi_rxm, tcp, shm, efa or cxi; unset, by link.fabric"));

    static final Knob<Long> RXM_BUFFER = RXM.add(variable(
                    "OFI_RXM_BUFFER_SIZE",
                    "16384",
                    integer(1, 1 << 30),
                    "largest eager message; over 65535 it turns segments off")
            .trying(Syntax.sizesToTry(4096, 49152, "65535")));
    static final Knob<Long> RXM_SAR =
            RXM.add(variable("OFI_RXM_SAR_LIMIT", "131072", SIZE, "segments up to this size; unset, 8 buffers")
                    .trying(Syntax.sizesToTry(16384, 4 << 20)));
    static final Knob<Boolean> RXM_WRITE =
            RXM.add(variable("OFI_RXM_USE_RNDV_WRITE", "0", Syntax::flag, "a rendezvous writes, and does not read")
                    .trying("0", "1"));
    static final Knob<Boolean> RXM_DIRECT =
            RXM.add(variable("OFI_RXM_ENABLE_DIRECT_SEND", "1", Syntax::flag, "over tcp an eager send is not copied")
                    .trying("1", "0"));

    static final Knob<Long> TCP_INJECT =
            TCP.add(variable("TCP_MAX_INJECT", "128", integer(0, 1 << 30), "tcp's inject size"));
    static final Knob<Long> TCP_SAVED = TCP.add(variable(
            "TCP_MAX_SAVED_SIZE",
            Long.toString(Operation.MAX_BYTES),
            integer(0, Long.MAX_VALUE),
            "plain tcp has a rendezvous above this size"));

    static final Knob<Boolean> SHM_NO_CMA =
            SHM.add(variable("SHM_DISABLE_CMA", "0", Syntax::flag, "no single copy by CMA")
                    .trying("0", "1"));
    static final Knob<Boolean> SHM_XPMEM =
            SHM.add(variable("SHM_USE_XPMEM", "0", Syntax::flag, "single copy by XPMEM"));

    static final Knob<Boolean> EFA_RDMA =
            EFA.add(variable("EFA_USE_DEVICE_RDMA", "1", Syntax::flag, "the device's reads and writes are used"));
    static final Knob<Long> EFA_MEDIUM = EFA.add(variable(
                    "EFA_INTER_MAX_MEDIUM_MESSAGE_SIZE",
                    "65536",
                    SIZE,
                    "no handshake up to this size, from host memory")
            .trying(Syntax.sizesToTry(16384, 1 << 20)));
    static final Knob<Long> EFA_READ =
            EFA.add(variable("EFA_INTER_MIN_READ_MESSAGE_SIZE", "1048576", SIZE, "a send is read from this size")
                    .trying(Syntax.sizesToTry(16384, 4 << 20)));
    static final Knob<Long> EFA_WRITE_READ =
            EFA.add(variable("EFA_INTER_MIN_READ_WRITE_SIZE", "65536", SIZE, "an emulated put is read from this size")
                    .trying(Syntax.sizesToTry(16384, 4 << 20)));
    static final Knob<Long> EFA_RUNT =
            EFA.add(variable("EFA_RUNT_SIZE", "307200", SIZE, "bytes of GPU memory that go ahead of a read"));

    static final Knob<Long> CXI_THRESHOLD =
            CXI.add(variable("CXI_RDZV_THRESHOLD", "16384", SIZE, "eager up to this size plus the least read")
                    .trying(Syntax.sizesToTry(2048, 262144)));
    static final Knob<Long> CXI_GET_MIN =
            CXI.add(variable("CXI_RDZV_GET_MIN", "2049", SIZE, "least read of a rendezvous"));
    static final Knob<Long> CXI_EAGER =
            CXI.add(variable("CXI_RDZV_EAGER_SIZE", "2048", SIZE, "bytes that go with a rendezvous's header"));
    static final Knob<Boolean> CXI_NO_MESSAGE_IDC =
            CXI.add(variable("CXI_DISABLE_NON_INJECT_MSG_IDC", "0", Syntax::flag, "only the inject call sends inline")
                    .trying("0", "1"));
    static final Knob<Boolean> CXI_NO_RMA_IDC =
            CXI.add(variable("CXI_DISABLE_NON_INJECT_RMA_IDC", "0", Syntax::flag, "only the inject call writes inline")
                    .trying("0", "1"));

    static {
        Stream.of(RXM, TCP, SHM, EFA, CXI)
                .flatMap(provider -> provider.knobs().stream())
                .forEach(ALL::add);
    }

    /** 100 times the major version, and the minor. */
    static final Knob<Long> VERSION =
            ALL.add(Knob.of("api_version", BUILD, "2.6", ProviderKnobs::version, "libfabric's release, from 1.21 on"));

    static final Knob<String> CALL = ALL.add(Knob.of(
            "call", USAGE, "auto", oneOf("auto", "plain", "inject"), "auto injects whatever fits, as an MPI does"));
    static final Knob<Boolean> FAST_RMA = ALL.add(Knob.of(
            "fast_rma",
            USAGE,
            "false",
            Syntax::flag,
            "virtual addresses, and no RMA ordering, delivery completion or CQ data"));

    static {
        RXM.advise(Remedy.of(RXM_BUFFER, SWITCH, "fi_rxm(7)", REMOTE, SEND)
                        .only(move -> move.belowBytes() < RXM_MOST_SEGMENT_BYTES
                                && (!move.raises() || move.toBytes() > 16384))
                        .sized(bytes -> Math.min(bytes, RXM_MOST_SEGMENT_BYTES)))
                .advise(Remedy.of(RXM_SAR, SWITCH, "fi_rxm(7)", REMOTE, SEND).only(move -> move.isAfter(131072)));
        EFA.advise(Remedy.of(EFA_MEDIUM, SWITCH, "fi_efa(7)", REMOTE, SEND, HOST)
                        .only(move -> move.isAfter(65536)))
                .advise(Remedy.of(EFA_READ, SWITCH, "fi_efa(7)", REMOTE, SEND, HOST)
                        .where("where the device can do RDMA reads")
                        .only(move -> move.isAfter((1 << 20) - 1)))
                .advise(Remedy.of(EFA_READ, SWITCH, "fi_efa(7)", REMOTE, SEND, GPU)
                        .where("where the device can do RDMA reads")
                        .only(move -> move.isAfter(8760)));
        CXI.advise(Remedy.of(CXI_THRESHOLD, SWITCH, "fi_cxi(7)", REMOTE, SEND))
                .advise(Remedy.of(CXI_NO_MESSAGE_IDC, Lever.INLINE_COPY, "fi_cxi(7)", REMOTE, SEND, GPU)
                        .setTo("1"))
                .advise(Remedy.of(CXI_NO_RMA_IDC, Lever.INLINE_COPY, "fi_cxi(7)", REMOTE, Remedy.Scope.RMA, GPU)
                        .setTo("1"))
                .advise(Remedy.of(CXI_GET_MIN, SWITCH, "fi_cxi(7)", REMOTE, SEND)
                        .where("with it, since the switch lies this far above the threshold")
                        .only(move -> !move.raises())
                        .setTo("0"));
        Stream.of(Map.entry(RXM, "with rxm"), Map.entry(EFA, "on AWS EFA"), Map.entry(CXI, "on Slingshot 11"))
                .forEach(provider ->
                        provider.getKey().remedies().forEach(remedy -> ALL.advise(remedy.where(provider.getValue()))));
    }

    private ProviderKnobs() {}

    private static <T> Knob<T> variable(String name, String fallback, Function<String, T> syntax, String effect) {
        return Knob.of("FI_" + name, VARIABLE, fallback, syntax, effect);
    }

    private static Long version(String text) {
        Matcher parts = Pattern.compile("v?([12])\\.(\\d{1,2})(\\.\\w+)?").matcher(text);
        long version = parts.matches() ? 100 * Long.parseLong(parts.group(1)) + Long.parseLong(parts.group(2)) : 0;
        if (version < 121) {
            throw new InputException(
                    "\"" + text + "\" is not a release that is modelled. Write 1.21 or later, such as 2.6.");
        }
        return version;
    }
}
