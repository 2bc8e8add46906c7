package org.wireplan.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.wireplan.profile.Nic;

/** Reads {@code fi_info -v}. It goes by the {@code fi_*_attr} headings, since pasted text loses its indentation. */
final class FabricDump {
    private static final Pattern HEADING = Pattern.compile("fi_\\w+_attr");
    private static final Set<String> NIC = Set.of("nic", "fid_nic");
    private static final List<String> NEEDED =
            List.of("info.caps", "tx.inject_size", "ep.max_msg_size", "domain.name", "fabric.prov_name");

    private FabricDump() {}

    static void read(List<DumpLine> lines, Findings findings) {
        for (Attributes record : records(lines)) {
            boolean linkIsCut = record.has("info.nic") && !record.has("link.state");
            if (!NEEDED.stream().allMatch(record::has) || linkIsCut) {
                findings.skip(record.place(), "an fi_info record", "it is incomplete");
                continue;
            }
            FabricDevice device = device(record);
            if (record.word("link.state").equals("fi_link_down")) {
                findings.skip(record.place(), device.label(), "its link is down");
            } else if (device.core().equals("psm3") && device.name().startsWith("autoselect")) {
                findings.skip(
                        record.place(), device.label(), "it stands for the NICs that psm3 lists, and is none itself");
            } else {
                findings.add(device);
            }
            findings.fail(record.problems());
        }
    }

    private static List<Attributes> records(List<DumpLine> lines) {
        List<Attributes> records = new ArrayList<>();
        String section = "info";
        for (DumpLine line : lines) {
            if (line.name().equals("fi_info") && line.value().isEmpty()) {
                records.add(new Attributes(line.place()));
                section = "info";
            } else if (HEADING.matcher(line.name()).matches()) {
                section = line.name().substring("fi_".length(), line.name().length() - "_attr".length());
            } else if (!records.isEmpty() && NIC.contains(line.name())) {
                if (line.value().isEmpty()) {
                    records.get(records.size() - 1).add("info.nic", line);
                }
                section = "nic";
            } else if (!records.isEmpty()) {
                records.get(records.size() - 1).add(section + "." + line.name(), line);
            }
        }
        return records;
    }

    private static FabricDevice device(Attributes record) {
        String domain = record.text("domain.name");
        String adapter = record.text("device.name");
        long bitsPerSecond = number(record, "link.speed");
        return new FabricDevice(
                record.word(
                        record.word("fabric.name").equals(FabricDevice.EFA_DIRECT)
                                ? "fabric.name"
                                : "fabric.prov_name"),
                domain,
                adapter.isEmpty() || adapter.equals("(null)") ? domain : adapter,
                bitsPerSecond == Long.MAX_VALUE ? 0 : bitsPerSecond / 8e9,
                record.text("ep.type").toUpperCase(Locale.ROOT),
                flags(record, "info.caps"),
                new FabricDevice.Limits(
                        number(record, "tx.inject_size"),
                        number(record, "ep.max_msg_size"),
                        number(record, "link.mtu"),
                        number(record, "tx.size"),
                        number(record, "tx.iov_limit"),
                        number(record, "tx.rma_iov_limit"),
                        number(record, "domain.tx_ctx_cnt")),
                new Nic.Ordering(ordered(record, "raw"), ordered(record, "war"), ordered(record, "waw")));
    }

    /** A size counts only if the endpoint promises that order, for RMA or for atomics. */
    private static long ordered(Attributes record, String kind) {
        String suffix = "_" + kind.toUpperCase(Locale.ROOT);
        return flags(record, "tx.msg_order").stream().anyMatch(flag -> flag.endsWith(suffix))
                ? number(record, "ep.max_order_" + kind + "_size")
                : 0;
    }

    private static long number(Attributes record, String name) {
        // Old versions print the largest size as a signed number.
        return record.read(name, text -> text.equals("-1") ? Long.MAX_VALUE : Attributes.size(text), 0L);
    }

    private static Set<String> flags(Attributes record, String name) {
        return Set.copyOf(
                Arrays.asList(record.text(name).toUpperCase(Locale.ROOT).split("\\W+", -1)));
    }
}
