package org.wireplan.profile;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.units.Times;
import org.wireplan.yaml.YamlNode;

/** The names that datasheets and verbs give to a profile's keys. */
final class DatasheetWords {
    private static final Map<Key, String> NAMES = new EnumMap<>(Map.of(
            Key.NIC_GAP, "(max_)?(message|msg|packet)_rate|mpps",
            Key.NIC_INJECT_LIMIT, "(max_)?inline(_data|_size|_limit|_bytes)?|inject(_size)?",
            Key.NIC_IOV_ORIGIN, "(max_)?(send_)?sges?|max_iov|iov_limit",
            Key.LINK_BANDWIDTH, "((line|link|port|data)_)?(rate|speed)",
            Key.LINK_RAILS, "(num_)?ports",
            Key.NIC_QUEUE_DEPTH, "max_(qp|send)_wr|sq_depth",
            Key.NIC_MAX_MESSAGE, "max_msg_(sz|size)|max_message_size",
            Key.AM_UNEXPECTED_LIMIT, "(max_)?eager(_limit|_size|_threshold)?"));
    private static final Pattern RATE = Pattern.compile(
            "(?i)(\\d{1,12}(?:\\.\\d{1,9})?(?:e\\d)?) ?(k|m|g|million|billion)? ?(?:(?:msgs?|messages|ops|packets|pkts?)? ?(?:/ ?s(?:ec)?|per second)|pps|ps)?");
    private static final double LEAST_RATE = 1e4;

    private DatasheetWords() {}

    static Optional<Key> key(String word) {
        return NAMES.keySet().stream()
                .filter(key -> word.matches(Objects.requireNonNull(NAMES.get(key))))
                .findFirst();
    }

    /** What to write in its place. */
    static String advice(Key key, YamlNode value) {
        String text = value instanceof YamlNode.Scalar scalar ? scalar.value().strip() : "";
        if (key != Key.NIC_GAP) {
            return "Use " + key + (text.isEmpty() ? "" : ": " + text) + ".";
        }
        return "Use " + key + gap(text).map(nanos -> ": " + Times.format(nanos)).orElse("")
                + ", which is 1 / the adapter's message rate.";
    }

    /** A bare figure too small to be per second has an unknown unit. */
    private static Optional<Double> gap(String rate) {
        Matcher parts = RATE.matcher(rate);
        if (!parts.matches()) {
            return Optional.empty();
        }
        double perSecond = Double.parseDouble(parts.group(1))
                * switch (Objects.toString(parts.group(2), "").toLowerCase(Locale.ROOT)) {
                    case "" -> 1;
                    case "k" -> 1e3;
                    case "m", "million" -> 1e6;
                    default -> 1e9;
                };
        return perSecond < LEAST_RATE ? Optional.empty() : Optional.of(1e9 / perSecond);
    }
}
