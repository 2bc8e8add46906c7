package org.wireplan.profile;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wireplan.yaml.Problems;

/** A profile while files and assignments are laid over one another. */
final class Draft {
    String name = "";
    String description = "";
    final Map<Key, Setting> given = new EnumMap<>(Key.class);
    List<SiteThreshold> thresholds = List.of();
    List<UcxLane> ucxLanes = List.of();

    @Nullable
    FitRecord fit;

    /** Keys that have had an error, and so are not reported as missing too. */
    final Set<Key> excused = EnumSet.noneOf(Key.class);

    /** Where the outermost file names each section and key. */
    final Map<String, Integer> lines = new HashMap<>();

    /** Reports what only the finished profile can show. */
    void check(Problems problems) {
        for (Key key : Sections.missing(given.keySet())) {
            if (!excused.contains(key)) {
                problems.add(lineNear(key.path()), Sections.missingMessage(key));
            }
        }
        if (!excused.contains(Key.LINK_RAILS)) {
            Binder.railMismatch(Sections.resolve(given))
                    .ifPresent(text -> problems.add(lineNear(Key.LINK_RAIL_BANDWIDTHS.path()), text));
        }
    }

    ProfileDocument finish() {
        return new ProfileDocument(name, description, new EnumMap<>(given), thresholds, ucxLanes, fit);
    }

    private int lineNear(String path) {
        Integer line = lines.get(path);
        if (line != null) {
            return line;
        }
        return path.contains(".") ? lineNear(path.substring(0, path.lastIndexOf('.'))) : 1;
    }
}
