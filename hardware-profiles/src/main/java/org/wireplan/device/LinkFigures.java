package org.wireplan.device;

import java.util.Comparator;
import java.util.List;
import org.wireplan.input.InputException;
import org.wireplan.profile.Key;
import org.wireplan.units.Bandwidths;

/** Puts the chosen devices' number and speed into a profile. */
final class LinkFigures {
    /** A measured bandwidth from this share of a link's speed up to all of it was measured on that link. */
    private static final double LEAST_SHARE = 0.7;

    /** A fast network whose interface also carries IP. */
    private record Underlying(String interfaces, String fabric, String advice) {}

    private static final List<Underlying> FABRICS = List.of(
            new Underlying(
                    "hsn\\d+",
                    "Slingshot",
                    "MPI uses libfabric's cxi provider there. Import its fi_info -v, or start from the profile slingshot-11."),
            new Underlying(
                    "ib\\d+|ib[ps]\\d\\w*",
                    "InfiniBand or Omni-Path",
                    "Import a dump from a library that is built with verbs, or start from a profile such as ib-hdr."),
            new Underlying("ipogif\\d+", "Aries", "Import a dump from a library that is built with uGNI."));

    private LinkFigures() {}

    /** {@code named} says that the user chose the device or the transport. */
    static void apply(Sketch sketch, Choice choice, boolean named) {
        checkIsTheNetwork(sketch, choice, named);
        List<Device> rails = choice.rails();
        List<Double> speeds = rails.stream().map(Device::bandwidth).toList();
        boolean taken = bandwidth(
                sketch,
                choice.main(),
                speeds.stream().max(Comparator.naturalOrder()).orElseThrow());
        String names = String.join(", ", rails.stream().map(Device::name).toList());
        sketch.remove(Key.LINK_RAIL_BANDWIDTHS.path());
        sketch.fact(Key.LINK_RAILS, rails.size(), rails.size() == 1 ? "one device" : "the devices " + names);
        if (taken && speeds.stream().distinct().count() > 1 && sketch.bytes(Key.LINK_RAILS) == rails.size()) {
            if (isConstant(choice.main())) {
                sketch.guess(Key.LINK_RAIL_BANDWIDTHS, speeds, UcxFigures.CONSTANT);
            } else {
                sketch.fact(Key.LINK_RAIL_BANDWIDTHS, speeds, "the devices " + names);
            }
        }
        if (rails.stream().map(Device::adapter).distinct().count() < rails.size()) {
            sketch.note("Some rails are ports of one adapter. Set link.bus_bandwidth to what its slot carries.");
        }
    }

    private static void checkIsTheNetwork(Sketch sketch, Choice choice, boolean named) {
        for (Underlying each : FABRICS) {
            for (Device device : named ? choice.rails() : choice.allowed()) {
                if (choice.main().reach() == Device.Reach.SOCKETS
                        && device.name().matches(each.interfaces())) {
                    String why = "The device " + device.name() + " means " + each.fabric()
                            + ", which this input does not describe: it" + " shows only TCP over it. " + each.advice();
                    if (!named) {
                        throw new InputException(why + " For a profile of TCP itself, add --transport "
                                + choice.main().transport() + ".");
                    }
                    sketch.note(why);
                    return;
                }
            }
        }
    }

    /** UCX asks a device for its speed only on an RDMA network. TCP's it caps, and shared memory's is a default setting. */
    private static boolean isConstant(Device device) {
        return device instanceof UcxDevice && device.reach() != Device.Reach.RDMA;
    }

    /** Whether the dump's figure went into the profile. */
    private static boolean bandwidth(Sketch sketch, Device main, double speed) {
        if (speed == 0) {
            sketch.note("The input gives no link speed, so link.bandwidth is not taken from it. Set it or measure it.");
            return false;
        }
        double had = sketch.document().profile().link().bandwidth().at(Long.MAX_VALUE);
        boolean measured = sketch.isFitted(Key.LINK_BANDWIDTH);
        if (isConstant(main)
                ? !sketch.isWeak(Key.LINK_BANDWIDTH)
                : measured && had >= LEAST_SHARE * speed && had <= 1.02 * speed) {
            sketch.note("link.bandwidth stays at " + Bandwidths.format(had) + ". The input's "
                    + Bandwidths.format(speed) + " is no measurement.");
            return false;
        }
        if (isConstant(main)) {
            sketch.guess(Key.LINK_BANDWIDTH, speed, UcxFigures.CONSTANT);
            sketch.inferred(Key.LINK_PACKET_HEADER, 0, "UCX's bandwidth has the headers taken off");
            sketch.note("UCX's bandwidth for " + main.transport()
                    + " is a default or a cap of its own, and no measurement. Measure the real one.");
            return true;
        }
        if (measured) {
            sketch.note("The fitted link.bandwidth of " + Bandwidths.format(had)
                    + " cannot be this link's, and is replaced.");
        }
        sketch.fact(Key.LINK_BANDWIDTH, speed, main instanceof UcxDevice ? "bandwidth" : "speed");
        if (main instanceof UcxDevice) {
            sketch.fact(Key.LINK_PACKET_HEADER, 0, "bandwidth, which has the headers taken off");
        }
        return true;
    }
}
