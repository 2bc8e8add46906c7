package org.wireplan.tune;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The CPUs on which the two ends of a local benchmark run. */
final class Cores {
    private Cores() {}

    /** One CPU of each core that this process may use, since two threads of one core would share its caches and its time. */
    static List<Integer> allowed() {
        return allowed(Path.of("/proc/self/status"), Path.of("/sys/devices/system/cpu"));
    }

    static List<Integer> allowed(Path status, Path cpus) {
        Set<Integer> taken = new HashSet<>();
        List<Integer> chosen = new ArrayList<>();
        for (int cpu : list(status, "Cpus_allowed_list:")) {
            if (taken.add(cpu)) {
                chosen.add(cpu);
                taken.addAll(list(cpus.resolve("cpu" + cpu + "/topology/thread_siblings_list"), ""));
            }
        }
        return chosen;
    }

    /** From a line such as {@code Cpus_allowed_list: 0-3,8}; none where the system has no such file. */
    private static List<Integer> list(Path file, String label) {
        try {
            return Files.readAllLines(file).stream()
                    .filter(line -> line.startsWith(label) && !line.isBlank())
                    .flatMap(line ->
                            Stream.of(line.substring(label.length()).strip().split(",")))
                    .map(range -> range.split("-", -1))
                    .flatMap(ends -> IntStream.rangeClosed(
                                    Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                            .boxed())
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }
}
