package org.wireplan.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.wireplan.words.Words;

/** Writes a document as commented YAML. Defaults appear as comments, so that they are still defaults when read. */
final class ProfileWriter {
    private static final int COMMENT_COLUMN = 31;

    private final ProfileDocument document;
    private final List<String> lines = new ArrayList<>();

    private ProfileWriter(ProfileDocument document) {
        this.document = document;
    }

    static String write(ProfileDocument document) {
        ProfileWriter writer = new ProfileWriter(document);
        writer.heading();
        Sections.children("").forEach(section -> writer.section(section, ""));
        writer.thresholds();
        writer.lanes();
        document.fit().ifPresent(writer::fit);
        Evidence.SECTIONS.forEach(writer::evidence);
        return String.join("\n", writer.lines) + "\n";
    }

    private void heading() {
        lines.add("# A Wireplan profile. A comment says what kind of evidence a value rests on, and the notes at");
        lines.add("# the end say which. A line that is commented out shows a default.");
        lines.add("format: " + ProfileReader.FORMAT);
        text("", "name", document.name());
        if (!document.description().isEmpty()) {
            text("", "description", document.description());
        }
    }

    private void section(String path, String indent) {
        if (settingsUnder(path).isEmpty()) {
            return;
        }
        if (indent.isEmpty()) {
            lines.add("");
        }
        boolean allDefaults = settingsUnder(path).stream().allMatch(ProfileWriter::isDefault);
        lines.add(indent + (allDefaults ? "# " : "") + Sections.lastPart(path) + ":");
        for (String child : Sections.children(path)) {
            Key key = Sections.key(child);
            if (key == null) {
                section(child, indent + "  ");
            } else {
                document.setting(key).ifPresent(setting -> setting(setting, indent + "  "));
            }
        }
    }

    private void setting(Setting setting, String indent) {
        Key key = setting.key();
        String name = Sections.lastPart(key.path());
        if (isDefault(setting)) {
            String value = setting.provenance().note().isEmpty()
                    ? setting.text()
                    : "as " + setting.provenance().note();
            lines.add(indent + "# " + name + ": " + value);
            return;
        }
        List<String> below = List.of();
        if (setting.value() instanceof BySize bands && bands.bands().size() > 1) {
            below = ValueText.bands(key, bands).stream()
                    .map(band -> "- " + band)
                    .toList();
        } else if (key.unit() == Key.Unit.ATOMIC_TYPES) {
            below = ValueText.atomicTypes(setting.value());
        }
        String line = indent + name + ":" + (below.isEmpty() ? " " + setting.text() : "");
        String marked = line + " ".repeat(Math.max(1, COMMENT_COLUMN - line.length())) + "# "
                + Words.of(setting.provenance().kind());
        String explained = marked + ". " + key.meaning();
        lines.add(explained.length() <= YamlText.WIDTH ? explained : marked);
        below.forEach(item -> lines.add(indent + "  " + item));
    }

    private void thresholds() {
        if (!document.thresholds().isEmpty()) {
            lines.addAll(List.of("", "# Choices that are forced, whatever they cost.", "thresholds:"));
            document.thresholds().forEach(pin -> lines.add("  - " + PinFormat.write(pin)));
        }
    }

    private void lanes() {
        if (!document.ucxLanes().isEmpty()) {
            lines.addAll(List.of("", "# The constants that UCX chooses by. Only --policy ucx reads them.", "ucx:"));
        }
        for (UcxLane lane : document.ucxLanes()) {
            String lead = "  - ";
            for (String line : LaneFormat.write(lane)) {
                lines.addAll(YamlText.folded(lead + line, "      "));
                lead = "    ";
            }
        }
    }

    private void fit(FitRecord fit) {
        lines.addAll(List.of("", "# How well the profile matches its measurements, and what they covered."));
        lines.addAll(FitFormat.write(fit));
    }

    private void evidence(String section) {
        Provenance.Kind kind = Evidence.kind(section);
        Predicate<Provenance> wanted = provenance -> provenance.kind() == kind;
        if (document.settings().stream().map(Setting::provenance).anyMatch(wanted)) {
            lines.addAll(List.of("", section + ":"));
            Sections.children("").forEach(path -> notes(path, wanted));
        }
    }

    /** One note for a section whose values all have the same, or else the notes of its parts. */
    private void notes(String path, Predicate<Provenance> wanted) {
        List<Provenance> origins = settingsUnder(path).stream()
                .filter(setting -> !isDefault(setting))
                .map(Setting::provenance)
                .toList();
        if (Sections.key(path) == null
                && (origins.size() < 2 || origins.stream().distinct().count() > 1)) {
            Sections.children(path).forEach(child -> notes(child, wanted));
        } else if (!origins.isEmpty() && wanted.test(origins.get(0))) {
            text("  ", path, origins.get(0).note());
        }
    }

    private void text(String indent, String name, String text) {
        lines.addAll(YamlText.folded(indent + name + ": " + YamlText.scalar(text), indent + "  "));
    }

    private List<Setting> settingsUnder(String path) {
        return Sections.under(path).stream()
                .map(document::setting)
                .flatMap(Optional::stream)
                .toList();
    }

    private static boolean isDefault(Setting setting) {
        return setting.provenance().kind() == Provenance.Kind.DEFAULT;
    }
}
