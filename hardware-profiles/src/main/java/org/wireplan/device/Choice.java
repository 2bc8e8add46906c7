package org.wireplan.device;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wireplan.device.Device.Reach;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;
import org.wireplan.words.TransportFilter;

/**
 * The devices that a profile is made from.
 *
 * @param rails the one that the profile describes, then those that work beside it
 * @param allowed all that the transports named leave, best first
 */
record Choice(List<Device> rails, List<Device> allowed) {
    private static final Comparator<Device> BEST_FIRST = Comparator.comparing(Device::reach)
            .thenComparing(device -> device instanceof FabricDevice)
            .thenComparing(device ->
                    device instanceof UcxDevice ucx && !ucx.lane().am().isOffered())
            .thenComparingDouble(Device::rank)
            // UCX rates these two alike, and posix is the one that users know.
            .thenComparing(device -> device.transport().equals("sysv"));

    Device main() {
        return rails.get(0);
    }

    static Choice among(List<Device> devices, @Nullable String deviceList, @Nullable String transportList) {
        TransportFilter transports = transports(devices, transportList);
        List<String> names = deviceList == null ? List.of() : names(devices, deviceList);
        List<Device> allowed = devices.stream()
                .filter(device -> transports.allows(device.transport()))
                .sorted(BEST_FIRST)
                .toList();
        List<Device> candidates = allowed.stream()
                .filter(device -> names.isEmpty() || names.stream().anyMatch(name -> isCalled(device, name)))
                .filter(device -> device.reach() != Reach.ACCELERATOR)
                .filter(device ->
                        device.reach() != Reach.SELF || transports.names().equals(List.of("self")))
                .toList();
        if (candidates.isEmpty()) {
            throw new InputException("No device that joins two processes is left to choose. The input has "
                    + String.join(
                            ", ",
                            devices.stream()
                                    .map(Device::label)
                                    .distinct()
                                    .limit(30)
                                    .toList()) + ".");
        }
        return new Choice(rails(candidates, !names.isEmpty()), allowed);
    }

    /** Named devices are rails whatever their speed. Otherwise only RDMA devices that equal the best are. */
    private static List<Device> rails(List<Device> candidates, boolean named) {
        Device main = candidates.get(0);
        Set<String> seen = new HashSet<>();
        return candidates.stream()
                .filter(device -> device.equals(main)
                        || (main.reach().isNetwork()
                                && device.getClass() == main.getClass()
                                && device.transport().equals(main.transport())
                                && (named || (main.reach() == Reach.RDMA && device.bandwidth() == main.bandwidth()))))
                .filter(device -> seen.add(device instanceof UcxDevice ? device.name() : device.adapter()))
                .toList();
    }

    private static TransportFilter transports(List<Device> devices, @Nullable String list) {
        try {
            TransportFilter filter = TransportFilter.parse(list == null ? "all" : list);
            List<String> present =
                    devices.stream().map(Device::transport).distinct().toList();
            for (String name : filter.excludes() ? List.<String>of() : filter.names()) {
                if (present.stream().noneMatch(transport -> TransportFilter.covers(name, transport))) {
                    throw absent(name, present);
                }
            }
            return filter;
        } catch (InputException e) {
            throw e.at("--transport");
        }
    }

    private static List<String> names(List<Device> devices, String list) {
        List<String> names = Arrays.asList(list.strip().split(" *, *", -1));
        for (String name : names) {
            if (devices.stream().noneMatch(device -> isCalled(device, name))) {
                throw absent(name, devices.stream().map(Device::name).distinct().toList())
                        .at("--device");
            }
        }
        return names;
    }

    private static boolean isCalled(Device device, String name) {
        return device.name().equalsIgnoreCase(name) || device.adapter().equalsIgnoreCase(name);
    }

    private static InputException absent(String name, List<String> present) {
        return new InputException("\"" + name + "\" is not in the input." + Nearest.hint(name, present) + " It has "
                + String.join(", ", present) + ".");
    }
}
