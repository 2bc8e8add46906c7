package org.wireplan.cli.profile;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.words.Counted;

/** What {@code profiles diff} prints. */
final class DiffAnswer {
    private DiffAnswer() {}

    static Answer of(ProfileDocument first, ProfileDocument second, List<String> labels) {
        Map<String, String> ofFirst = Profiles.values(first);
        Map<String, String> ofSecond = Profiles.values(second);
        List<String> keys = Stream.of(
                        Stream.of(Key.values()).map(Key::path), ofFirst.keySet().stream(), ofSecond.keySet().stream())
                .flatMap(each -> each)
                .distinct()
                .filter(key -> !Objects.equals(ofFirst.get(key), ofSecond.get(key)))
                .toList();
        return new Answer()
                .headline(labels.get(0) + " and " + labels.get(1)
                        + (keys.isEmpty() ? " have the same values" : " differ in " + Counted.of(keys.size(), "key")))
                .field("profiles", labels)
                .table(
                        "differences",
                        Table.of(keys)
                                .column("key", key -> key)
                                .column(labels.get(0), "first", key -> cell(ofFirst.get(key)))
                                .column(labels.get(1), "second", key -> cell(ofSecond.get(key))));
    }

    private static Cell cell(@Nullable String value) {
        return new Cell(value == null ? "absent" : Phrases.value(value), value);
    }
}
