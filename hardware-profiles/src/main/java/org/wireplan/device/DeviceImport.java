package org.wireplan.device;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.device.Device.Reach;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/**
 * A profile made from device dumps.
 *
 * @param devices everything that the dumps list, in their order
 * @param notes what was skipped, and what the user should know about the result
 */
public record DeviceImport(ProfileDocument profile, List<Listed> devices, List<String> notes) {
    public DeviceImport {
        devices = List.copyOf(devices);
        notes = List.copyOf(notes);
    }

    /**
     * What to import. A null leaves the choice to the dumps.
     *
     * @param devices as in {@code UCX_NET_DEVICES}; several become rails
     * @param transports as in {@code UCX_TLS}, or libfabric providers
     * @param base supplies what a dump does not say, in place of the most similar built-in profile
     */
    public record Options(
            @Nullable String devices,
            @Nullable String transports,
            @Nullable ProfileDocument base) {
        public static final Options DEFAULT = new Options(null, null, null);
    }

    /**
     * One transport or provider on one device.
     *
     * @param bandwidth bytes per nanosecond, or null where the dump gives none
     * @param chosen whether it is one of the profile's rails
     */
    public record Listed(
            String transport, String device, @Nullable Double bandwidth, boolean chosen) {}

    /** Reads the output of {@code ucx_info -d} or {@code fi_info -v}, or both, from one machine. */
    public static DeviceImport from(List<TextFile> dumps, Options options) {
        if (dumps.isEmpty()) {
            throw new InputException("There is nothing to import. Give the output of ucx_info -d or fi_info -v.");
        }
        Findings findings = Findings.in(dumps);
        Choice choice = Choice.among(findings.devices(), options.devices(), options.transports());
        Device main = choice.main();
        String origin = (main instanceof UcxDevice ? "ucx_info -d for " : "fi_info -v for ") + main.label();
        Sketch sketch = new Sketch(options.base(), similar(main), origin);
        LinkFigures.apply(sketch, choice, options.devices() != null || options.transports() != null);
        List<UcxDevice> lanes = List.of();
        if (main instanceof UcxDevice ucx) {
            UcxFigures figures = new UcxFigures(sketch, ucx, choice);
            figures.apply();
            lanes = figures.lanes(choice.rails());
            orderingFromFabric(sketch, main, findings.devices());
        } else if (main instanceof FabricDevice fabric) {
            new FabricFigures(sketch, fabric, findings.devices()).apply();
        }
        ProfileDocument profile = sketch.document()
                .withUcxLanes(lanes.stream().map(UcxDevice::lane).toList())
                .named(main.transport(), "Imported from " + origin);
        List<String> notes = new ArrayList<>(findings.skipped());
        notes.addAll(sketch.notes());
        return new DeviceImport(profile, listed(findings.devices(), choice), notes);
    }

    private static ProfileDocument similar(Device main) {
        if (main.reach() != Reach.RDMA) {
            return Profiles.load(main.reach().isNetwork() ? "tcp-10g" : "shm");
        }
        Stream<String> names = switch (main.transport().replaceFirst(";.*", "")) {
            case "efa", FabricDevice.EFA_DIRECT, "srd" -> Stream.of("efa");
            case "cxi" -> Stream.of("slingshot-11");
            case "psm2", "opx" -> Stream.of("omni-path");
            case "bgq" -> Stream.of("bgq");
            default -> Stream.of("ib-edr", "ib-hdr", "ib-ndr");
        };
        return names.map(Profiles::load)
                .min(Comparator.comparingDouble(
                        builtIn -> Math.abs(builtIn.profile().link().bandwidth().at(0) - main.bandwidth())))
                .orElseThrow();
    }

    /** UCX does not print ordering, but libfabric does, if its dump has the same adapter. */
    private static void orderingFromFabric(Sketch sketch, Device main, List<Device> devices) {
        devices.stream()
                .filter(device ->
                        device instanceof FabricDevice && device.adapter().equals(main.adapter()))
                .min(Comparator.comparingDouble(Device::rank))
                .ifPresent(device -> FabricFigures.ordering(sketch, (FabricDevice) device));
    }

    private static List<Listed> listed(List<Device> devices, Choice choice) {
        List<String> chosen = choice.rails().stream().map(Device::label).toList();
        return devices.stream()
                .map(device -> new Listed(
                        device.transport(),
                        device.name(),
                        device.bandwidth() > 0 ? device.bandwidth() : null,
                        chosen.contains(device.label())))
                .distinct()
                .toList();
    }
}
