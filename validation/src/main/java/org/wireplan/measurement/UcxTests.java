package org.wireplan.measurement;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** What each of {@code ucx_perftest}'s tests times. */
final class UcxTests {
    private static final Pattern NAME = Pattern.compile("(?<![a-z])(?:ucp_)?"
            + "(?:(?:tag|tag_sync|am|stream|put|add|get)_(?:lat|bw|mr)|get|add|fadd|swap|cswap)(?![a-z])");

    private UcxTests() {}

    /** The test that a name such as {@code tag_lat_8k} mentions. */
    static Optional<String> namedIn(String text) {
        Matcher name = NAME.matcher(text);
        return name.find() ? Optional.of(name.group()) : Optional.empty();
    }

    /** The test behind the server's banner, such as {@code tag match latency}. */
    static Optional<String> describedAs(String banner) {
        String stem = banner.replace("tag sync match", "tag_sync")
                .replace("tag match", "tag")
                .replace("active message", "am")
                .replace("atomic fetch-and-add", "fadd")
                .replace("atomic compare-and-swap", "cswap")
                .replace("atomic ", "")
                .split(" ", -1)[0];
        return namedIn(stem).or(() -> namedIn(stem + (banner.contains("latency") ? "_lat" : "_bw")));
    }

    static Experiment experiment(String test) {
        String name = test.replace("ucp_", "");
        OperationKind op = switch (name.split("_", -1)[0]) {
            case "put" -> OperationKind.PUT;
            case "get" -> OperationKind.GET;
            case "add" -> OperationKind.ATOMIC;
            case "fadd", "swap" -> OperationKind.FETCH_ATOMIC;
            case "cswap" -> OperationKind.CSWAP;
            default -> OperationKind.SEND;
        };
        if (name.endsWith("_bw") || name.endsWith("_mr") || name.equals("add")) {
            return Experiment.of(op, Goal.THROUGHPUT);
        }
        // A put and an add are timed as half a ping-pong.
        return Experiment.of(op, op == OperationKind.PUT || op == OperationKind.ATOMIC ? Goal.DELIVERY : Goal.LATENCY);
    }
}
