package org.wireplan.measurement;

/** The copy bandwidths that {@code ucx_info -M} measures, in MB of 2^20 bytes. */
final class UcxMemcpyFormat implements Format {
    @Override
    public boolean opens(String line) {
        return line.equals("# Memcpy bandwidth:");
    }

    @Override
    public void read(Section section) {
        section.add(
                Tool.UCX_INFO,
                "memcpy",
                Experiment.of(Experiment.Activity.COPY),
                section.points(
                        row -> row.cell(2).equals("bytes:") && row.cell(4).equals("MB/s")
                                ? Row.point(row.at(1), row.at(1) / row.at(3) * 1e9 / 0x1p20)
                                : null));
    }
}
