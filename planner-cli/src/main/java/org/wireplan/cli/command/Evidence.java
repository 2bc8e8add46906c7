package org.wireplan.cli.command;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.cli.output.Answer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/** Says what an answer rests on. */
public final class Evidence {
    private Evidence() {}

    public static void predicted(ProfileDocument profile, Answer answer) {
        answer.field("evidence", "model")
                .note("Evidence: predicted, not measured. The profile's values: " + values(profile) + ".");
    }

    public static void simulated(Answer answer) {
        answer.field("evidence", "simulation")
                .note("Evidence: simulation. It checks the formulas; only real measurements check the profile.");
    }

    /** Such as {@code 12 sourced, 9 estimated}. Defaults are left out. */
    public static String values(ProfileDocument profile) {
        List<Setting> settings = profile.settings();
        List<String> counts = new ArrayList<>();
        for (Provenance.Kind kind : Provenance.Kind.values()) {
            int count = 0;
            for (Setting setting : settings) {
                count += setting.provenance().kind() == kind ? 1 : 0;
            }
            if (count > 0 && kind != Provenance.Kind.DEFAULT) {
                counts.add(count + " " + word(kind));
            }
        }
        return String.join(", ", counts);
    }

    private static String word(Provenance.Kind kind) {
        return switch (kind) {
            case SOURCED -> "sourced";
            case FITTED -> "fitted";
            case ESTIMATE -> "estimated";
            case SET -> "set";
            case GIVEN, DEFAULT -> "with no source";
        };
    }
}
