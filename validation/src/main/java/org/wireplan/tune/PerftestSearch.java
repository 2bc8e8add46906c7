package org.wireplan.tune;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.policy.ucx.UcxKnobs;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** UCX's protocol variables, as {@code ucx_info -f} describes them. */
final class PerftestSearch implements SearchSpace {
    static final String SCHEME = UcxKnobs.RNDV_SCHEME.name();
    static final String RENDEZVOUS = "rendezvous";

    private static final String RNDV = UcxKnobs.RNDV_THRESH.name();
    private static final String ZCOPY = UcxKnobs.ZCOPY_THRESH.name();

    @Override
    public String test(OperationKind op, boolean stream) {
        return switch (op) {
            case SEND -> stream ? "tag_bw" : "tag_lat";
            case PUT -> stream ? "ucp_put_bw" : "ucp_put_lat";
            default -> stream ? "ucp_get_bw" : "ucp_get";
        };
    }

    @Override
    public List<Forcing> forcings(OperationKind op) {
        if (op != OperationKind.SEND) {
            String offloaded = op == OperationKind.PUT ? "^put/offload/*" : "^get/bcopy,get/zcopy";
            return List.of(
                    new Forcing(Settings.of(ZCOPY, "inf"), ""),
                    new Forcing(Settings.of(ZCOPY, "0"), ""),
                    new Forcing(Settings.of(UcxKnobs.PROTOS.name(), offloaded), "emulation"));
        }
        Settings eager = Settings.of(RNDV, "inf");
        Settings rendezvous = Settings.of(RNDV, "0");
        List<Forcing> forcings = new ArrayList<>(List.of(
                new Forcing(eager, "eager"),
                new Forcing(eager.with(ZCOPY, "0"), "eager"),
                new Forcing(eager.with(ZCOPY, "inf"), "eager"),
                new Forcing(rendezvous, RENDEZVOUS)));
        for (String scheme : List.of("get_zcopy", "put_zcopy", "am", "rkey_ptr")) {
            forcings.add(new Forcing(rendezvous.with(SCHEME, scheme), RENDEZVOUS));
        }
        return forcings;
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(
                new Threshold(ZCOPY, "inf", "0", List.of(), List.of()),
                new Threshold(RNDV, "inf", "0", List.of(ZCOPY), List.of(SCHEME)));
    }

    @Override
    public SortedSet<Shape> searchShapes(long largest) {
        SortedSet<Shape> shapes = shapes("8", "64", "512", "2K", "8K", "32K", "128K", "512K", "2M", "4M");
        while (shapes.last().bytes() < largest) {
            shapes.add(Shape.contiguous(Math.min(largest, 4 * shapes.last().bytes())));
        }
        return shapes;
    }

    @Override
    public SortedSet<Shape> freshShapes() {
        return shapes("12", "96", "768", "3K", "6K", "12K", "24K", "48K", "96K", "384K", "1536K", "3M");
    }

    private static SortedSet<Shape> shapes(String... sizes) {
        return Stream.of(sizes).map(Sizes::parse).map(Shape::contiguous).collect(toCollection(TreeSet::new));
    }
}
