package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.input.TextFile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/**
 * The cases of policy-cases.csv, whose expected values are model-labelled from the libraries' source. Each of a row's
 * conditions becomes what a user would give: a profile key, a part of the operation, or a knob.
 */
class PolicyCasesTest {
    private static final String ALL_OPS = "[sum, prod, min, max, band, bor, bxor, land, lor, lxor, swap, no-op, cswap]";
    private static final ProfileDocument MACHINE = Profiles.read(
                    TextFile.read("ib24.yaml", PolicyCasesTest.class.getResourceAsStream("/ib24.yaml")))
            .with(List.of(
                    "nic.atomics.max_count=1024",
                    "nic.atomics.types={int32: " + ALL_OPS + ", int64: " + ALL_OPS + "}",
                    "nic.iov.origin=4",
                    "nic.iov.target=8",
                    "nic.inject_limit=64",
                    "gpu.copy.launch=1us",
                    "gpu.copy.latency=1us",
                    "gpu.copy.bandwidth=20GB/s",
                    "gpu.buffers.size=1MiB",
                    "gpu.buffers.count=4",
                    "gpu.direct.latency=0",
                    "gpu.direct.bandwidth=10GB/s"));

    private static final Map<String, String> KINDS = Map.ofEntries(
            Map.entry("rput", "put request=true"),
            Map.entry("fetch_and_op", "fetch-atomic"),
            Map.entry("compare_and_swap", "cswap"),
            Map.entry("am_send", "send send_api=am"),
            Map.entry("tag_send", "send send_api=tag"),
            Map.entry("atomic_post", "accumulate"),
            Map.entry("atomic_fetch", "fetch-atomic"),
            Map.entry("atomic_cswap", "cswap"),
            Map.entry("inject", "send call=inject"),
            Map.entry("inject_write", "put call=inject"),
            Map.entry("atomic", "accumulate call=plain"),
            Map.entry("atomic_msg", "accumulate call=msg"),
            Map.entry("fetch_atomic", "fetch-atomic call=plain"),
            Map.entry("fetch_atomic_msg", "get-accumulate call=msg"),
            Map.entry("compare_atomic_msg", "get-accumulate call=msg"),
            Map.entry("put_bulk", "put bulk=true"),
            Map.entry("put_strided", "put"),
            Map.entry("get_strided", "get"));

    private static final Map<String, String> KNOBS = Map.of(
            "hmem", "MPIR_CVAR_CH4_OFI_ENABLE_HMEM",
            "striping", "MPIR_CVAR_CH4_OFI_ENABLE_MULTI_NIC_STRIPING",
            "eager_threshold", "MPIR_CVAR_CH4_OFI_EAGER_THRESHOLD",
            "rndv_thresh", "UCX_RNDV_THRESH",
            "zcopy_thresh", "UCX_ZCOPY_THRESH",
            "medium_long_threshold", "GASNETE_GETPUT_MEDIUM_LONG_THRESHOLD",
            "long_gets", "GASNETE_USE_LONG_GETS",
            "vis_ampipe", "GASNET_VIS_AMPIPE",
            "vis_remotecontig", "GASNET_VIS_REMOTECONTIG");

    private final List<String> settings = new ArrayList<>();
    private LibraryPolicy policy;
    private Operation op;

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/policy-cases.csv", numLinesToSkip = 1)
    void choosesAndSendsWhatTheLibraryDoes(
            String id,
            String library,
            String call,
            long size,
            String given,
            String family,
            String protocol,
            Long messages) {
        String[] kind = KINDS.getOrDefault(call, call).split(" ", -1);
        policy = library.equals("bgq")
                ? Library.BGQ.policy().with("completion", "none")
                : Library.parse(library).policy();
        policy = library.equals("mpich") ? policy.with("version", "4.3") : policy;
        op = Operation.of(OperationKind.parse(kind[0]), size);
        for (String condition :
                ((kind.length > 1 ? kind[1] : "") + ";" + (given == null ? "" : given)).split(";", -1)) {
            if (!condition.isEmpty()) {
                apply(condition.split("=", 2)[0], condition.split("=", 2)[1]);
            }
        }
        HardwareProfile machine = MACHINE.with(settings).profile();

        Plan plan = Planner.on(machine).with(policy).plan(op);
        if (settings.stream().anyMatch(setting -> setting.startsWith("nic.max_message"))) {
            // The library takes this protocol regardless, so the transfer would fail.
            assertThat(plan.best()).isEmpty();
            assertThat(plan.rule().orElseThrow()).startsWith(protocol + " posts more than nic.max_message");
            return;
        }

        assertThat(plan.rule()).hasValueSatisfying(rule -> assertThat(rule).isNotBlank());
        if (family.equals("error")) {
            assertThat(plan.best()).isEmpty();
            return;
        }
        Candidate chosen = plan.best().orElseThrow(() -> new AssertionError(plan.rule()));
        assertThat(chosen.family()).hasToString(family.equals("noop") ? "local" : family);
        assertThat(chosen.protocol()).isEqualTo(protocol);
        Execution run = Executor.run(op, chosen.schedule(), machine);
        assertThat(run.problems()).isEmpty();
        assertThat(run.counts().messages()).isEqualTo(messages);
    }

    private void apply(String key, String value) {
        switch (key) {
            case "nodes" -> op = op.withRanks(Integer.parseInt(value), 1);
            case "barrier" -> policy = policy.with("GASNET_BARRIER", value);
            case "peer" -> op = op.withPeer(Peer.parse(value));
            case "origin_block" -> op = op.withOriginLayout(blocks(value));
            case "target_block" -> op = op.withTargetLayout(blocks(value));
            case "origin_memory" -> op = op.withMemory(Memory.parse(value), Memory.HOST);
            case "datatype" -> op = op.withDatatype(Datatype.parse(value));
            case "atomic_op" -> op = op.withAtomicOp(AtomicOp.parse(value));
            case "dest_in_segment" -> op = op.withOrigin(op.origin().with(RegistrationState.OUTSIDE));
            case "inject_limit" -> set(value, "nic.inject_limit");
            case "max_msg" -> set(value, "nic.max_message");
            case "atomic_count" -> set(value, "nic.atomics.max_count");
            case "order_limit" -> set(value, "nic.ordering.raw", "nic.ordering.war", "nic.ordering.waw");
            case "nics" -> set(value, "link.rails");
            case "native_rma" -> set(value, "nic.write", "nic.read");
            case "native_atomics" -> set("null", "nic.atomics");
            case "window_min_count" -> set("{int64: [sum]}", "nic.atomics.types");
            default ->
                policy = policy.with(
                        KNOBS.getOrDefault(key, key), value.replace("true", "1").replace("false", "0"));
        }
    }

    private void set(String value, String... keys) {
        for (String key : keys) {
            settings.add(key + "=" + value);
        }
    }

    private static Layout blocks(String bytes) {
        return Layout.strided(Long.parseLong(bytes), 2 * Long.parseLong(bytes));
    }
}
