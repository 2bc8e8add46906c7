package org.wireplan.cli;

import java.util.List;

/** The commands that end each command's help. */
final class Examples {
    private static final List<String> ALL = List.of(
            "plan put 64KiB -p ib-hdr",
            "plan send 1MiB -p ib-ndr-h100 --origin-memory gpu --target-memory gpu --goal throughput",
            "plan --workload halo.yaml -p slingshot-11",
            "table send -p slingshot-11",
            "table put -p ib-hdr --policy ucx",
            "sensitivity put 4KiB -p ib-hdr",
            "diagnose osu_latency.log osu_bw.log --link 200Gb/s --fabric infiniband -o settings.sh",
            "tune --for ucx --transport tcp -o tcp.sh",
            "tune --for ucx --op put --launcher 'srun -N2 -n2 --ntasks-per-node=1' --dry-run",
            "tune --for open-mpi --op send -o send.sh",
            "tune --for open-mpi --op allreduce --launcher 'srun -N16 -n64' -o allreduce.sh",
            "tune --for mpich --transport shm --sizes 2KiB,4KiB",
            "audit --policy mpich -p slingshot-11 --op put",
            "export --for open-mpi --op allreduce --ranks 64 -o mine.rules",
            "export --for c-header -p ib-hdr --op send -o thresholds.h",
            "knobs ucx",
            "compare ib-hdr efa --op send",
            "compare ib-hdr --set link.rails=2 --workload halo.yaml",
            "report ib-hdr slingshot-11 -o report.html",
            "profiles list",
            "profiles show ib-hdr -o mine.yaml",
            "profiles diff ib-hdr ib-ndr",
            "profiles check mine.yaml",
            "profiles schema -o wireplan.schema.json",
            "import ucx_info.txt -o mine.yaml",
            "calibrate osu_latency.log osu_bw.log -p mine.yaml -o fitted.yaml",
            "run put 1MiB --origin-layout 64:256",
            "validate -p ib-hdr --op put",
            "validate -p fitted.yaml --against osu_latency.log",
            "completion bash",
            "manual");

    private Examples() {}

    /** For a command such as {@code wireplan profiles show}. */
    static List<String> of(String command) {
        return ALL.stream()
                .map(words -> "wireplan " + words)
                .filter(line -> (line + " ").startsWith(command + " "))
                .toList();
    }
}
