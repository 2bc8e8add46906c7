package org.wireplan.explain;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;

/** A question that keeps its answers, since a ranking, its gaps and their doubts ask about the same machines. */
final class Remembered implements Question {
    private final Question question;
    private final Map<HardwareProfile, Optional<Outcome>> outcomes = new ConcurrentHashMap<>();
    private final Map<ProfileDocument, Variations> variations = new ConcurrentHashMap<>();

    Remembered(Question question) {
        this.question = question;
    }

    @Override
    public Optional<Outcome> on(HardwareProfile machine) {
        return known(outcomes, machine, question::on);
    }

    Variations around(ProfileDocument machine) {
        return known(variations, machine, each -> new Variations(question, each));
    }

    /** It holds no lock meanwhile, since the work may be shared with other threads that ask too. */
    private static <K, V> V known(Map<K, V> answers, K asked, Function<K, V> find) {
        V answer = answers.get(asked);
        if (answer == null) {
            answer = find.apply(asked);
            answers.put(asked, answer);
        }
        return answer;
    }
}
