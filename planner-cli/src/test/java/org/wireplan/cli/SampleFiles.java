package org.wireplan.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The files that users are given, and a quick command that reads each. */
final class SampleFiles {
    private SampleFiles() {}

    static List<Path> all() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String kind : List.of("devices", "measurements", "profiles", "workloads")) {
            try (Stream<Path> listed = Files.list(Path.of(System.getProperty("wireplan.root"), "samples", kind))) {
                listed.filter(file -> !file.endsWith("README.md")).sorted().forEach(files::add);
            }
        }
        return files;
    }

    /** The file's name goes at its end. */
    static String command(Path sample) {
        return switch (sample.getParent().getFileName().toString()) {
            case "devices" -> "import";
            case "profiles" -> "profiles show";
            case "workloads" -> "plan -p ib-ndr-h100 --workload";
            default ->
                switch (sample.getFileName().toString()) {
                    case "ucx-tcp-tuning.csv" -> "tune --for ucx --from";
                    case "ob1-allreduce.csv" -> "calibrate -p shm";
                    default -> "diagnose";
                };
        };
    }
}
