package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Link;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Striped;

/** Contiguous data is split over the fastest 2, 4, 8... or all rails, in proportion to their bandwidths. */
final class Striping implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        Link link = request.machine().link();
        Nic nic = request.machine().nic();
        Rdma.need(request);
        if (link.rails() == 1) {
            request.refuse(new Reason.Disabled("link.rails", "1"));
            return List.of();
        }
        request.needContiguous(ORIGIN);
        request.needContiguous(TARGET);
        request.require(nic.queueDepth() > 1, "nic.queue_depth is 1, so only one rail could be busy");
        request.require(!nic.drivenByCpu(), "nic.driven_by is cpu, and one CPU drives one rail at a time");
        request.appliesIf(!request.fits(link.mtuBytes()), "the payload fits in one packet of link.mtu");
        request.require(nic.maxMessageBytes() >= link.mtuBytes(), "nic.max_message is less than one packet");
        if (request.isRefused()) {
            return List.of();
        }
        List<Way> ways = new ArrayList<>();
        int most = Math.min(link.rails(), nic.queueDepth());
        for (int rails = 2; rails < 2 * most; rails *= 2) {
            ways.add(new Way(over(request, Math.min(rails, most)), 0));
        }
        return ways;
    }

    private static Flow over(Request request, int rails) {
        Nic nic = request.machine().nic();
        List<Double> shares = shares(request, rails);
        Flow striped = new Striped(shares, InPlace.step(request));
        // Rounding can give a rail one byte more than its share.
        long round = (long) Math.max(1, (double) (nic.maxMessageBytes() - 1) / shares.get(0));
        return request.fits(round) ? striped : new Pipeline(Cut.bytes(round), nic.queueDepth() / rails, striped);
    }

    private static List<Double> shares(Request request, int rails) {
        Link link = request.machine().link();
        Gpu gpu = request.machine().gpu();
        double limit = valueOf(link.bandwidth(), request);
        if (request.op().touchesGpu() && gpu != null && gpu.direct() != null) {
            limit = Math.min(limit, valueOf(gpu.direct().bandwidth(), request));
        }
        List<Double> speeds = new ArrayList<>();
        for (int rail = 0; rail < rails; rail++) {
            speeds.add(
                    link.railBandwidths().isEmpty()
                            ? limit
                            : Math.min(limit, link.railBandwidths().get(rail)));
        }
        double total = speeds.stream().mapToDouble(Double::doubleValue).sum();
        return speeds.stream().map(speed -> speed / total).toList();
    }

    private static double valueOf(BySize value, Request request) {
        return value.bands().stream()
                .filter(band -> request.fits(band.upToBytes()))
                .findFirst()
                .orElseThrow()
                .value();
    }
}
