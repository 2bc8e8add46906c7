package org.wireplan.tune;

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.wireplan.input.InputException;

/** Keeps the ports that launchers and benchmarks open on every interface away from the network. */
final class Isolation {
    static final String SCRIPT = "isolated.sh";
    private static final long PATIENCE_NANOS = 10_000_000_000L;

    private Isolation() {}

    /** The words before a command that runs in a network namespace of its own. With {@code -rn} a plain user can make one. */
    static List<String> words(String unshare, String flags, Path folder) {
        return List.of(unshare, flags, "/bin/sh", folder.resolve(SCRIPT).toString());
    }

    /** No words are needed under a launcher, where the user allows open ports, or where there is no network. */
    static List<String> find(Rig rig, ScratchDirectory scratch) throws InterruptedException {
        if (!rig.isLocal() || rig.openPorts()) {
            return List.of();
        }
        scratch.unpack(SCRIPT);
        Optional<Path> unshare = Programs.find("unshare", rig).or(() -> Programs.find("/usr/bin/unshare", rig));
        for (String flags : unshare.isPresent() ? List.of("-n", "-rn") : List.<String>of()) {
            List<String> words = words(unshare.get().toString(), flags, scratch.folder());
            if (scratch.run(new Command(Settings.DEFAULTS, List.of("/bin/sh", "-c", ":")).within(words), PATIENCE_NANOS)
                    .succeeded()) {
                return words;
            }
        }
        if (hasOnlyLoopback()) {
            return List.of();
        }
        throw new InputException(
                "The benchmarks listen on every network interface, and this system cannot give them a network of their own,"
                        + " which takes unshare, ip and user namespaces. Pass --allow-open-ports to run them all the same.");
    }

    private static boolean hasOnlyLoopback() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .allMatch(InetAddress::isLoopbackAddress);
        } catch (SocketException noInterface) {
            return false;
        }
    }
}
