package org.wireplan.cli.profile;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.cli.command.JsonUnits;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Omissions;
import org.wireplan.profile.Key;
import org.wireplan.profile.Part;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.profile.UcxLane;
import org.wireplan.words.Words;

/** What the {@code profiles} commands print. */
final class ProfileAnswers {
    record Checked(String source, ProfileDocument document, Omissions omissions) {}

    private ProfileAnswers() {}

    static Answer list(List<ProfileDocument> documents, List<ProfileDocument> parts) {
        return new Answer()
                .table(
                        "profiles",
                        Table.of(documents)
                                .column("name", ProfileDocument::name)
                                .column(
                                        "bandwidth",
                                        "bytes_per_second",
                                        document -> Cell.bandwidth(document.profile()
                                                .link()
                                                .bandwidth()
                                                .at(0)))
                                .column("description", ProfileDocument::description))
                .heading("parts, for --with and extends")
                .table(
                        "parts",
                        Table.of(parts)
                                .column("name", ProfileDocument::name)
                                .column("kind", part -> Part.of(part.name()).map(Words::of))
                                .column("description", ProfileDocument::description))
                .note("wireplan profiles show NAME gives every value, and its source.");
    }

    static Answer show(ProfileDocument document) {
        List<String> citations = document.settings().stream()
                .map(ProfileAnswers::citation)
                .filter(citation -> !citation.isEmpty())
                .distinct()
                .toList();
        Answer answer = new Answer()
                .headline(document.name() + (document.description().isEmpty() ? "" : ": " + document.description()))
                .text(evidence(document) + ".")
                .field("name", document.name())
                .field("description", document.description())
                .table(
                        "values",
                        Table.of(document.settings())
                                .column("key", setting -> setting.key().path())
                                .column("value", Setting::text)
                                .data("number", JsonUnits::number)
                                .data("unit", setting -> JsonUnits.unit(setting.key()))
                                .shown("origin", setting -> origin(setting, citations))
                                .data(
                                        "provenance",
                                        setting -> Words.of(setting.provenance().kind()))
                                .data("note", setting -> setting.provenance().note()));
        section(answer, "thresholds", document.thresholds(), pins(document.thresholds()));
        section(answer, "ucx", document.ucxLanes(), lanes(document.ucxLanes()));
        if (!citations.isEmpty()) {
            answer.heading("sources and reasons")
                    .table(Table.of(citations)
                            .shown("", citation -> "[" + (citations.indexOf(citation) + 1) + "]")
                            .shown("", citation -> citation));
        }
        return answer;
    }

    static Answer check(List<Checked> profiles) {
        Answer answer = new Answer().field("valid", true);
        for (Checked each : profiles) {
            answer.text(each.source() + " is valid. " + evidence(each.document()) + ".");
            describe(each.omissions(), answer);
        }

        Table<Checked> table = Table.of(profiles)
                .data("path", Checked::source)
                .data("name", each -> each.document().name())
                .data("valid", each -> true)
                .data("zero", each -> each.omissions().zero())
                .data("off", each -> each.omissions().off())
                .data("missing", each -> missing(each.omissions()));
        return answer.field("profiles", table).csv(table);
    }

    private static void describe(Omissions omissions, Answer answer) {
        if (!omissions.zero().isEmpty()) {
            answer.text("Zero by default: " + String.join(", ", omissions.zero()) + ".");
        }
        if (!omissions.off().isEmpty()) {
            answer.text("Off by default: " + String.join(", ", omissions.off()) + ".");
        }
        if (!omissions.missing().isEmpty()) {
            answer.heading("the missing values that would change its tables most")
                    .table(missing(omissions));
        }
    }

    private static Table<Omissions.Missing> missing(Omissions omissions) {
        return Table.of(omissions.missing())
                .column("key", Omissions.Missing::name)
                .column("choices changed", "changed", each -> Cell.percent(each.changed()))
                .column("if it were as in " + Omissions.TYPICAL, "typical", Omissions.Missing::typical);
    }

    static Answer keys() {
        return new Answer()
                .table(
                        "keys",
                        Table.of(List.of(Key.values()))
                                .column("key", Key::path)
                                .column("kind", key -> Words.of(key.unit()))
                                .column(
                                        "default",
                                        key -> key.defaultText().orElse(key.isRequired() ? "required" : "none"))
                                .column("meaning", Key::meaning));
    }

    /** Such as {@code 40 values: 12 sourced, 21 estimated, 7 by default}. */
    static String evidence(ProfileDocument document) {
        Map<Provenance.Kind, Long> counts = document.settings().stream()
                .collect(Collectors.groupingBy(
                        setting -> setting.provenance().kind(), TreeMap::new, Collectors.counting()));
        return document.settings().size() + " values: "
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + counted(count.getKey()))
                        .collect(Collectors.joining(", "));
    }

    private static String counted(Provenance.Kind kind) {
        return switch (kind) {
            case SOURCED, FITTED -> Words.of(kind);
            case ESTIMATE -> "estimated";
            case SET -> "set by hand";
            case GIVEN -> "given with no source";
            case DEFAULT -> "by default";
        };
    }

    private static String citation(Setting setting) {
        return setting.provenance().kind() == Provenance.Kind.DEFAULT
                ? ""
                : setting.provenance().note();
    }

    private static String origin(Setting setting, List<String> citations) {
        Provenance provenance = setting.provenance();
        String kind = Words.of(provenance.kind());
        if (provenance.note().isEmpty()) {
            return kind;
        }
        return citation(setting).isEmpty()
                ? kind + ", as " + provenance.note()
                : kind + " [" + (citations.indexOf(provenance.note()) + 1) + "]";
    }

    private static void section(Answer answer, String name, List<?> items, Table<?> table) {
        if (!items.isEmpty()) {
            answer.heading(name);
        }
        answer.table(name, table);
    }

    private static Table<SiteThreshold> pins(List<SiteThreshold> pins) {
        return Table.of(pins)
                .column("op", SiteThreshold::op)
                .column("from", pin -> Cell.size(pin.fromBytes()))
                .column("to", pin -> pin.toBytes() == Long.MAX_VALUE ? Cell.EMPTY : Cell.size(pin.toBytes()))
                .column("use", SiteThreshold::use)
                .column("layout", pin -> pin.layout() == null ? null : Words.of(pin.layout()))
                .column("memory", SiteThreshold::memory)
                .column("peer", SiteThreshold::peer)
                .column("goal", SiteThreshold::goal);
    }

    private static Table<UcxLane> lanes(List<UcxLane> lanes) {
        return Table.of(lanes)
                .column("transport", UcxLane::transport)
                .column("device", UcxLane::device)
                .column(
                        "bandwidth",
                        "bytes_per_second",
                        lane -> Cell.bandwidth(lane.dedicatedBandwidth() + lane.sharedBandwidth()))
                .column("latency", "latency_ns", lane -> Cell.time(lane.latencyNanos()))
                .column("overhead", "overhead_ns", lane -> Cell.time(lane.overheadNanos()))
                .column(
                        "offers",
                        lane -> Stream.of(
                                        lane.am().isOffered() ? "am" : "",
                                        lane.put().isOffered() ? "put" : "",
                                        lane.get().isOffered() ? "get" : "",
                                        lane.atomics().isEmpty() ? "" : "atomics")
                                .filter(name -> !name.isEmpty())
                                .toList());
    }
}
