package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Environment;
import org.wireplan.measurement.Repeats;
import org.wireplan.measurement.Tool;

/**
 * Curves that timed the same thing under different settings or labels, and which wins where.
 *
 * @param entrants the first is the one that the others are held to
 */
public record Contest(List<Entrant> entrants, List<Lead> leads) {
    /** Two runs differ by this factor at single sizes for no reason. */
    private static final double TIE = 1.1;

    /**
     * One curve.
     *
     * @param gain the first entrant's time over its own, as a geometric mean over the sizes that all have
     * @param uneven whether it differs greatly from the first at sizes that its settings cannot move
     */
    public record Entrant(Curve curve, String name, double gain, boolean uneven) {}

    /**
     * Neighbouring sizes with the same winners.
     *
     * @param factor the slowest entrant's time over the winners', where that is greatest
     */
    public record Lead(
            long fromBytes, long toBytes, List<String> winners, String slowest, double factor, long atBytes) {
        public Lead {
            winners = List.copyOf(winners);
        }
    }

    public Contest {
        entrants = List.copyOf(entrants);
        leads = List.copyOf(leads);
    }

    static List<Contest> among(List<Curve> curves) {
        return Repeats.levelled(curves).stream()
                .collect(Collectors.groupingBy(
                        curve -> List.of(
                                curve.tool(),
                                curve.tool() == Tool.CSV ? "" : curve.benchmark(),
                                curve.experiment().in(Environment.UNKNOWN)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(alike -> of(alike).stream())
                .toList();
    }

    private static Optional<Contest> of(List<Curve> alike) {
        List<Curve> curves = alike.stream()
                .sorted(Comparator.comparingInt(
                        curve -> curve.environment().variables().size()))
                .toList();
        List<NavigableMap<Long, Double>> times =
                curves.stream().map(Curve::times).toList();
        List<Long> sizes = times.get(0).keySet().stream()
                .filter(size -> times.stream().allMatch(each -> each.containsKey(size)))
                .toList();
        List<String> names = names(curves);
        List<Entrant> entrants = IntStream.range(0, curves.size())
                .mapToObj(i -> new Entrant(
                        curves.get(i),
                        names.get(i),
                        StatUtils.geometricMean(sizes.stream()
                                .mapToDouble(size -> times.get(0).getOrDefault(size, 0.0)
                                        / times.get(i).getOrDefault(size, 0.0))
                                .toArray()),
                        !curves.get(i)
                                        .environment()
                                        .variables()
                                        .equals(curves.get(0).environment().variables())
                                && Repeats.isControlled(curves.get(0), curves.get(i))
                                && !Repeats.areLevel(curves.get(0), curves.get(i))))
                .toList();
        List<Lead> leads = new ArrayList<>();
        for (long size : sizes) {
            List<Double> at =
                    times.stream().map(each -> each.getOrDefault(size, 0.0)).toList();
            double best = Collections.min(at);
            Lead lead = new Lead(
                    size,
                    size,
                    IntStream.range(0, at.size())
                            .filter(i -> at.get(i) <= TIE * best)
                            .mapToObj(names::get)
                            .toList(),
                    names.get(at.indexOf(Collections.max(at))),
                    Collections.max(at) / best,
                    size);
            if (!leads.isEmpty() && leads.get(leads.size() - 1).winners.equals(lead.winners)) {
                Lead last = leads.remove(leads.size() - 1);
                Lead widest = last.factor > lead.factor ? last : lead;
                lead = new Lead(last.fromBytes, size, lead.winners, widest.slowest, widest.factor, widest.atBytes);
            }
            leads.add(lead);
        }
        return sizes.isEmpty() ? Optional.empty() : Optional.of(new Contest(entrants, leads));
    }

    /** By the first thing that tells them all apart. */
    private static List<String> names(List<Curve> curves) {
        return Stream.<Function<Curve, String>>of(
                        curve -> curve.environment().label().isEmpty()
                                ? "default"
                                : curve.environment().label(),
                        curve -> curve.title()
                                .replaceFirst("^" + curve.experiment().op() + " ", ""),
                        Curve::file,
                        curve -> curve.file() + ":" + curve.line() + " " + curve.title())
                .map(name -> curves.stream().map(name).toList())
                .filter(names -> Set.copyOf(names).size() == curves.size())
                .findFirst()
                .orElseGet(() -> IntStream.rangeClosed(1, curves.size())
                        .mapToObj(number -> "run " + number)
                        .toList());
    }
}
