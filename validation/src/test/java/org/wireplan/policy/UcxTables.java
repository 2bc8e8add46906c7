package org.wireplan.policy;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.device.DeviceImport;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;

/** Sets the policy's tables beside those that UCX prints. */
final class UcxTables {
    /** The dump prints four digits of a bandwidth, and a boundary is where two nearly parallel lines cross. */
    private static final double ROUNDING = 0.002;

    private UcxTables() {}

    /** TCP is on loopback, so it is the way within the node too. */
    static HardwareProfile imported(TextFile dump, String transports, String device) {
        return DeviceImport.from(List.of(dump), new DeviceImport.Options(device, transports, null))
                .profile()
                .with(transports.equals("tcp") ? List.of("node=null") : List.of())
                .profile();
    }

    /** Empty if they have the same protocols, with the same boundaries but for rounding. */
    static List<String> differences(ProtocolTable real, HardwareProfile machine, LibraryPolicy ucx) {
        LibraryPolicy policy = ucx.with("send_api", real.call().contains("ucp_am") ? "am" : "tag")
                .with(
                        "op_flags",
                        switch (real.use()) {
                            case SINGLE -> "none";
                            case STREAM -> "multi";
                            case FAST_COMPLETION -> "fast";
                        });
        Planner planner = Planner.on(machine).with(policy);
        List<String> names = new ArrayList<>();
        List<Long> ends = new ArrayList<>();
        Operation op = Operation.of(real.op(), 8).withPeer(real.peer());
        if (real.op().reduces()) {
            String theirs = name(real.op(), real.at(8).orElseThrow().protocol());
            String ours = planner.best(op).orElseThrow().protocol();
            return theirs.equals(ours) ? List.of() : List.of(real.call() + ": " + theirs + ", not " + ours);
        }
        // An empty put or get never reaches the table.
        long least = real.op() == OperationKind.SEND ? 0 : 1;
        for (ProtocolTable.Range range : real.ranges()) {
            String name = name(real.op(), range.protocol());
            if (range.toBytes() >= least
                    && !names.isEmpty()
                    && names.get(names.size() - 1).equals(name)) {
                ends.set(ends.size() - 1, range.toBytes());
            } else if (range.toBytes() >= least) {
                names.add(name);
                ends.add(range.toBytes());
            }
        }
        List<Table.Range> ours =
                Tables.overSize(planner, op, least, Operation.MAX_BYTES, 0).ranges();
        boolean same = ours.stream().map(Table.Range::protocol).toList().equals(names);
        for (int i = 0; same && i < ours.size() - 1; i++) {
            same = Math.abs(ours.get(i).toBytes() - ends.get(i)) <= Math.max(2, ROUNDING * ends.get(i));
        }
        return same
                ? List.of()
                : List.of(real.call() + ": " + names + ends + ", not "
                        + ours.stream()
                                .map(range -> range.protocol() + " " + range.toBytes())
                                .toList());
    }

    private static String name(OperationKind op, String description) {
        boolean zero = description.contains("zero-copy");
        if (op.reduces()) {
            return description.contains("software") ? "amo/sw" : "amo/offload";
        }
        if (description.contains("software")) {
            return op + "/am/bcopy";
        }
        if (op != OperationKind.SEND) {
            return (op == OperationKind.PUT ? "put/offload/" : "get/")
                    + (description.equals("short") ? "short" : zero ? "zcopy" : "bcopy");
        }
        if (description.contains("rendezvous")) {
            return "rndv/"
                    + (description.contains("read")
                            ? "get/zcopy"
                            : description.contains("write")
                                    ? "put/zcopy"
                                    : description.contains("no data")
                                            ? "ats"
                                            : description.contains("mapped")
                                                    ? "rkey_ptr"
                                                    : zero ? "am/zcopy" : "am/bcopy");
        }
        return description.contains("short")
                ? "egr/short"
                : "egr/" + (description.contains("multi") ? "multi/" : "single/") + (zero ? "zcopy" : "bcopy");
    }
}
