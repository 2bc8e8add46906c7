package org.wireplan.measurement;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The tables of tools that Wireplan does not read, so that they are declined by name and never taken for others. */
final class ForeignFormat implements Format {
    private record Foreign(Pattern header, String what) {
        Foreign(String header, String what) {
            this(Pattern.compile(header), what);
        }
    }

    private static final List<Foreign> TOOLS = List.of(
            new Foreign("(?:RDMA|Send|AMO) Size\\[B]", "HPE's cxi diagnostics"),
            new Foreign("name\\h+bytes\\h.*Gb/sec\\h+usec/xfer", "librdmacm's rstream"),
            new Foreign("Interval\\h+Transfer\\h+B", "iperf"),
            new Foreign("(?:tcp|udp|rc|uc|ud)_\\w*(?:bw|lat):$", "qperf"));

    @Override
    public boolean opens(String line) {
        return find(line).isPresent();
    }

    @Override
    public void read(Section section) {
        section.decline("this is the output of " + find(section.header()).orElseThrow()
                + ", a tool that Wireplan does not read. Copy its figures into a CSV headed size,time_us,op.");
    }

    private static Optional<String> find(String line) {
        return TOOLS.stream()
                .filter(tool -> tool.header().matcher(line).lookingAt())
                .map(Foreign::what)
                .findFirst();
    }
}
